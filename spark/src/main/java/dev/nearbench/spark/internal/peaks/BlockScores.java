package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Rows;
import java.util.stream.IntStream;

/** The scores of all pairs of divided points, for the 2% rule. */
final class BlockScores implements PairScores {
  private static final int SAMPLE = 4096;

  private final Blocks blocks;

  BlockScores(Blocks blocks) {
    this.blocks = blocks;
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
          squaredDistance(
              sample, pairs[2 * i] % sample.size(), sample, pairs[2 * i + 1] % sample.size());
    }
    return scores;
  }

  @Override
  public long[] histogram(PairPass pass) {
    int dim = blocks.dim();
    return DistributedPass.run(
            blocks.partitions(),
            blocks.tree(),
            pass,
            (block, rows) -> block.rows().coordinatesOf(rows),
            (passes, block, visitors) ->
                visitors
                    .map(message -> passes.histogram(pass, Points.of(message.payload(), dim)))
                    .reduce(BlockScores::sum)
                    .stream())
        .fold(new long[1 + PairPass.BINS], BlockScores::sum);
  }

  static float squaredDistance(Rows these, int one, Rows those, int other) {
    float score = 0;
    for (int axis = 0; axis < these.dim(); axis++) {
      float difference = these.at(one, axis) - those.at(other, axis);
      score = Math.fma(difference, difference, score);
    }
    return score;
  }

  private static long[] sum(long[] one, long[] other) {
    return IntStream.range(0, one.length).mapToLong(bin -> one[bin] + other[bin]).toArray();
  }
}
