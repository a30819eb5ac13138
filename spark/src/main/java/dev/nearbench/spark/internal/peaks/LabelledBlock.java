package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Points;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockState;
import dev.nearbench.spark.internal.blocks.CoordinateArray;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import dev.nearbench.spark.internal.peaks.BlockPeaks.GraphPoint;
import dev.nearbench.spark.internal.peaks.BlockPeaks.Member;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block's part of the decision graph, with each row's cluster. */
record LabelledBlock(GraphBlock graph, int[] labels) implements BlockState {
  private record Visitors(CoordinateArray coordinates, float[] rho, int[] labels)
      implements Serializable {}

  /**
   * For each cluster that has a border, returns the greatest sum of rho over the pairs that a
   * border or saddle pass finds, which have one point in the cluster and one outside.
   */
  static Map<Integer, Double> borders(
      Partitioned<LabelledBlock> blocks, DistributedPasses passes, PairPass pass) {
    return passes
        .run(
            blocks,
            pass,
            LabelledBlock::visitors,
            (engine, host, visitors) ->
                Stream.of(host.borders(engine, pass, visitors.map(BlockMessage::payload))))
        .fold(
            Map.of(),
            (some, more) -> {
              Map<Integer, Double> both = new HashMap<>(some);
              more.forEach((label, sum) -> both.merge(label, sum, Math::max));
              return both;
            });
  }

  @Override
  public Block block() {
    return graph.dense().block();
  }

  Stream<Member> members(float maxDelta, Map<Integer, Double> borders) {
    return IntStream.range(0, labels.length)
        .mapToObj(
            row -> {
              GraphPoint point = graph.point(row, maxDelta);
              return new Member(
                  point, labels[row], 2.0 * point.rho() < borders.getOrDefault(labels[row], 0.0));
            });
  }

  private Visitors visitors(int[] rows) {
    return new Visitors(
        block().rows().coordinates().pick(rows),
        Gather.of(graph.dense().rho(), rows),
        Gather.of(labels, rows));
  }

  private Map<Integer, Double> borders(BlockPasses passes, PairPass pass, Stream<Visitors> all) {
    Map<Integer, Double> sums = new HashMap<>();
    all.forEach(
        visitors -> {
          Points points = visitors.coordinates().points();
          float[] outside =
              passes.borders(pass, labels, graph.dense().rho(), points, visitors.labels());
          for (int i = 0; i < outside.length; i++) {
            if (outside[i] >= 0) {
              sums.merge(visitors.labels()[i], (double) visitors.rho()[i] + outside[i], Math::max);
            }
          }
        });
    return sums;
  }
}
