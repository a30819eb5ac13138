package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.spark.internal.blocks.Atlas;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Grain;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Spread;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The decision graph of divided points, and the clusters that follow from it. */
public final class BlockPeaks implements AutoCloseable {
  private final long size;
  private final Atlas atlas;
  private final float cutoff;
  private final Spread<Linked> graph;
  private final float longest;
  private final List<Spread<?>> stored = new CopyOnWriteArrayList<>();

  /** Computes dc, rho and delta. */
  public BlockPeaks(Input data, Density density, Grain grain) {
    size = data.size();
    if (size == 0) {
      throw new IllegalArgumentException("data is empty; clustering needs at least one point");
    }
    Blocks blocks = data.divide(grain, 0, 1);
    atlas = blocks.atlas();
    try {
      cutoff = CutoffRule.resolve(density, new BlockScores(blocks));
      Spread<Linked> atHome =
          Dense.of(blocks, density.kernel(), cutoff).compute(Linked::atHome).kept();
      graph = Linked.of(atHome, atlas).kept();
      longest = graph.flatMap(block -> Stream.of(block.longest())).fold(0f, Math::max);
      atHome.release();
    } finally {
      blocks.spread().release();
    }
    stored.add(graph);
  }

  public float cutoff() {
    return cutoff;
  }

  public Spread<GraphPoint> points() {
    float densests = longest;
    return graph.flatMap(block -> block.points(densests));
  }

  /** Finds the labels and the clusters' borders. */
  public Spread<Member> cluster(Centres rule) {
    float densests = longest;
    long[] centres = CentreChoice.pick(graph, longest, size, rule);
    Spread<Trails> trails = Trails.follow(graph, centres);
    stored.add(trails);
    Spread<Labelled> labelled =
        graph.beside(
            trails, (place, block, own) -> own.map(ends -> new Labelled(block, ends.labels())));
    Map<Integer, Double> borders =
        centres.length == 1 ? Map.of() : Labelled.borders(labelled, atlas, cutoff);
    return labelled.flatMap(block -> block.members(densests, borders));
  }

  @Override
  public void close() {
    stored.forEach(Spread::release);
    stored.clear();
  }
}
