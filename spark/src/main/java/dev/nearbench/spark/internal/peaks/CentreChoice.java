package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.peaks.BlockPeaks.GraphPoint;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Picks centres from a divided decision graph. */
final class CentreChoice {
  /** By falling rho * delta, and the denser first among equals. */
  private static final Comparator<GraphPoint> GREATEST_FIRST =
      Comparator.<GraphPoint>comparingDouble(point -> (double) point.rho() * point.delta())
          .thenComparingDouble(GraphPoint::rho)
          .reversed()
          .thenComparingLong(GraphPoint::id);

  private CentreChoice() {}

  /** Returns the centres' ids, ascending. */
  static long[] pick(Partitioned<GraphBlock> graph, float maxDelta, long size, Centres rule) {
    List<GraphPoint> centres;
    if (rule instanceof Centres.Above above) {
      float minRho = above.minRho();
      float minDelta = above.minDelta();
      centres =
          graph
              .flatMap(
                  block ->
                      block
                          .points(maxDelta)
                          .filter(point -> point.rho() > minRho && point.delta() > minDelta))
              .collect();
    } else {
      int count =
          CentreRules.count(
              rule,
              (int) Math.min(size, Integer.MAX_VALUE),
              wanted -> products(greatest(graph, maxDelta, wanted)));
      if (count > size) {
        throw new IllegalArgumentException(
            "clusters is " + count + " but n is " + size + "; use 1 to n");
      }
      centres = greatest(graph, maxDelta, count);
    }
    CentreRules.checkFound(rule, centres.size());
    return centres.stream().mapToLong(GraphPoint::id).sorted().toArray();
  }

  private static List<GraphPoint> greatest(
      Partitioned<GraphBlock> graph, float maxDelta, int count) {
    return graph
        .flatMap(block -> Stream.of(first(block.points(maxDelta), count)))
        .fold(List.of(), (some, more) -> first(Stream.concat(some.stream(), more.stream()), count));
  }

  private static List<GraphPoint> first(Stream<GraphPoint> points, int count) {
    PriorityQueue<GraphPoint> kept = new PriorityQueue<>(GREATEST_FIRST.reversed());
    points.forEach(
        point -> {
          if (kept.size() < count) {
            kept.add(point);
          } else if (GREATEST_FIRST.compare(point, kept.element()) < 0) {
            kept.remove();
            kept.add(point);
          }
        });
    return kept.stream().sorted(GREATEST_FIRST).toList();
  }

  private static float[] products(List<GraphPoint> points) {
    float[] products = new float[points.size()];
    for (int i = 0; i < products.length; i++) {
      products[i] = points.get(i).rho() * points.get(i).delta();
    }
    return products;
  }
}
