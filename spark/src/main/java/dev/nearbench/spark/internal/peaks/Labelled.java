package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Atlas;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.Home;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Picks;
import dev.nearbench.spark.internal.blocks.Spread;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block's part of the decision graph, with each row's cluster. */
record Labelled(Linked linked, int[] labels) implements Home {
  private record Visitors(float[] coordinates, float[] rho, int[] labels) implements Serializable {}

  /** Returns for each cluster with a border the greatest sum of a rho inside and one outside. */
  static Map<Integer, Double> borders(Spread<Labelled> blocks, Atlas atlas, float cutoff) {
    PairPass pass = PairPass.border(cutoff, Metric.L2);
    return Visits.sweep(
            blocks,
            atlas,
            pass,
            Labelled::visitors,
            (sweeps, host, visitors) ->
                Stream.of(host.borders(sweeps, pass, visitors.map(Parcel::load))))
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
    return linked.dense().block();
  }

  Stream<Member> members(float longest, Map<Integer, Double> borders) {
    return IntStream.range(0, labels.length)
        .mapToObj(
            row -> {
              GraphPoint point = linked.point(row, longest);
              return new Member(
                  point, labels[row], 2.0 * point.rho() < borders.getOrDefault(labels[row], 0.0));
            });
  }

  private Visitors visitors(int[] rows) {
    return new Visitors(
        block().rows().coordinatesOf(rows),
        Picks.of(linked.dense().rho(), rows),
        Picks.of(labels, rows));
  }

  private Map<Integer, Double> borders(BlockPasses sweeps, PairPass pass, Stream<Visitors> all) {
    Map<Integer, Double> sums = new HashMap<>();
    all.forEach(
        visitors -> {
          Points points = Points.of(visitors.coordinates(), block().rows().dim());
          float[] outside =
              sweeps.borders(pass, labels, linked.dense().rho(), points, visitors.labels());
          for (int i = 0; i < outside.length; i++) {
            if (outside[i] >= 0) {
              sums.merge(visitors.labels()[i], (double) visitors.rho()[i] + outside[i], Math::max);
            }
          }
        });
    return sums;
  }
}
