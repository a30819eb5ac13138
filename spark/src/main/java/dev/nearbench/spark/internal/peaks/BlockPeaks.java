package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Partitioned;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Density-peaks clustering over blocks. Each step is a round of messages between nearby blocks.
 *
 * <p>The constructor makes the decision graph: {@link BlockScores} finds the cutoff dc, {@link
 * DensityBlock} sums each point's density rho, and {@link GraphBlock} links each point to the
 * nearest denser one, at distance delta.
 *
 * <p>{@link #cluster} labels it: {@link CentreChoice} picks the centres, {@link LabelPointers}
 * follows the links to them, and {@link LabelledBlock} finds the halo.
 *
 * <p>Ties in rho go to the lower id, so "denser" is a total order and the links form one tree,
 * whose root is the densest point. Lambdas read fields through local copies, since this class is
 * not serializable.
 */
public final class BlockPeaks implements AutoCloseable {
  private final long size;
  private final DistributedPasses passes;
  private final float cutoff;
  private final Partitioned<GraphBlock> graph;
  private final float maxDelta;
  private final List<Partitioned<?>> stored = new CopyOnWriteArrayList<>();

  /** Computes dc, rho and delta. */
  public BlockPeaks(Input data, Density density, BlockSizing sizing) {
    size = data.size();
    if (size == 0) {
      throw new IllegalArgumentException("data is empty; clustering needs at least one point");
    }
    Blocks blocks = data.divide(data.metric(), sizing, 0, 1);
    try {
      Optional<Float> given = density.cutoff();
      passes =
          DistributedPasses.of(
              blocks.tree(),
              () -> given.isPresent() ? given.get() : BlockScores.roughCutoff(blocks));
      cutoff =
          given.isPresent()
              ? given.get()
              : passes
                  .units()
                  .toCutoff(CutoffRule.resolve(density, new BlockScores(blocks, passes)));
      Partitioned<GraphBlock> local =
          GraphBlock.linkWithinBlocks(
                  DensityBlock.of(blocks, passes, density.kernel(), cutoff), passes)
              .persist();
      graph = GraphBlock.of(local, passes).persist();
      maxDelta = graph.flatMap(block -> Stream.of(block.maxDelta())).fold(0f, Math::max);
      local.unpersist();
    } finally {
      blocks.partitions().unpersist();
    }
    stored.add(graph);
  }

  public float cutoff() {
    return cutoff;
  }

  public Partitioned<GraphPoint> points() {
    float capturedMaxDelta = maxDelta;
    return graph.flatMap(block -> block.points(capturedMaxDelta));
  }

  /** Finds the labels and the clusters' borders. */
  public Partitioned<Member> cluster(Centres rule) {
    float capturedMaxDelta = maxDelta;
    long[] centres = new CentreChoice(graph, passes, cutoff, maxDelta).pick(rule, size);
    Partitioned<LabelPointers> pointers = LabelPointers.follow(graph, centres);
    stored.add(pointers);
    Partitioned<LabelledBlock> labelled =
        graph.zip(
            pointers,
            (resources, block, own) ->
                own.map(resolved -> new LabelledBlock(block, resolved.labels())));
    Map<Integer, Double> borders =
        centres.length == 1
            ? Map.of()
            : LabelledBlock.borders(
                labelled, passes, PairPass.border(passes.units().toScaled(cutoff), Metric.L2));
    return labelled.flatMap(block -> block.members(capturedMaxDelta, borders));
  }

  @Override
  public void close() {
    stored.forEach(Partitioned::unpersist);
    stored.clear();
  }

  /** One row of a clustering. */
  public record Member(GraphPoint point, int cluster, boolean halo) implements Serializable {}

  /**
   * One row of the decision graph.
   *
   * @param denser the id of the nearest denser point, which the densest lacks
   */
  public record GraphPoint(long id, float rho, float delta, @Nullable Long denser)
      implements Serializable {}
}
