package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Rows;
import java.util.stream.IntStream;

/** The scores of all pairs of divided points, for the 2% rule. */
final class BlockScores implements PairScores {
  private static final int SAMPLE = 4096;

  private final Blocks blocks;
  private final DistributedPasses passes;

  BlockScores(Blocks blocks, DistributedPasses passes) {
    this.blocks = blocks;
    this.passes = passes;
  }

  /** Estimates the 2% rule's dc from a sample of the pairs of distinct points. */
  static double roughCutoff(Blocks blocks) {
    BlockMetric metric = blocks.tree().metric();
    Rows sample = blocks.sample(SAMPLE);
    double score =
        CutoffRule.roughScore(
                sample.size(),
                blocks.size(),
                (one, other) -> metric.squaredDistance(sample, one, sample, other))
            .orElseGet(() -> leastPositiveScore(blocks, sample.pick(0)));
    return metric.distances().applyAsDouble(score);
  }

  @Override
  public int size() {
    if (blocks.size() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "the 2% rule cannot count the pairs of " + blocks.size() + " points; give a cutoff");
    }
    return (int) blocks.size();
  }

  @Override
  public Metric metric() {
    return Metric.L2;
  }

  /** Substitutes pairs from a sample, since the rule uses these scores only as a first guess. */
  @Override
  public float[] scores(int[] pairs) {
    Rows sample = blocks.sample(SAMPLE);
    float[] scores = new float[pairs.length / 2];
    for (int i = 0; i < scores.length && sample.size() > 0; i++) {
      scores[i] =
          passes
              .units()
              .score(
                  blocks
                      .tree()
                      .metric()
                      .squaredDistance(
                          sample,
                          pairs[2 * i] % sample.size(),
                          sample,
                          pairs[2 * i + 1] % sample.size()));
    }
    return scores;
  }

  @Override
  public long[] histogram(PairPass pass) {
    return passes
        .run(
            blocks.partitions(),
            pass,
            (block, rows) -> block.rows().coordinates().pick(rows),
            (host, block, visitors) ->
                visitors
                    .map(message -> host.histogram(pass, message.payload().points()))
                    .reduce(BlockScores::sum)
                    .stream())
        .fold(new long[1 + PairPass.BINS], BlockScores::sum);
  }

  /** The pairs with one point find a distance even if nearly all points are equal. */
  private static double leastPositiveScore(Blocks blocks, Rows point) {
    BlockMetric metric = blocks.tree().metric();
    double least =
        blocks
            .partitions()
            .flatMap(
                block ->
                    IntStream.range(0, block.size())
                        .mapToObj(row -> metric.squaredDistance(point, 0, block.rows(), row))
                        .filter(score -> score > 0))
            .fold(Double.POSITIVE_INFINITY, Math::min);
    return Double.isFinite(least) ? least : 1;
  }

  private static long[] sum(long[] one, long[] other) {
    return IntStream.range(0, one.length).mapToLong(bin -> one[bin] + other[bin]).toArray();
  }
}
