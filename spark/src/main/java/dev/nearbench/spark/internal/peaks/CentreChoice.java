package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Metric;
import dev.nearbench.internal.peaks.AutomaticCentres;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import dev.nearbench.spark.internal.peaks.BlockPeaks.GraphPoint;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Picks centres from a divided decision graph. It is not serializable, so lambdas capture copies.
 */
record CentreChoice(
    Partitioned<GraphBlock> graph, DistributedPasses passes, float cutoff, float maxDelta)
    implements AutomaticCentres.Graph {
  /** By falling rho * delta, and the denser first among equals. */
  private static final Comparator<GraphPoint> GREATEST_FIRST =
      Comparator.<GraphPoint>comparingDouble(point -> (double) point.rho() * point.delta())
          .thenComparingDouble(GraphPoint::rho)
          .reversed()
          .thenComparingLong(GraphPoint::id);

  /** Returns the centres' ids, ascending. */
  long[] pick(Centres rule, long size) {
    List<GraphPoint> centres;
    if (rule instanceof Centres.Above above) {
      centres = above(above.minRho(), above.minDelta());
    } else if (rule instanceof Centres.Count count) {
      if (count.clusters() > size) {
        throw new IllegalArgumentException(
            "clusters is " + count.clusters() + " but n is " + size + "; use 1 to n");
      }
      centres = greatest(count.clusters());
    } else {
      return AutomaticCentres.choose(this, size, cutoff);
    }
    CentreRules.checkFound(rule, centres.size());
    return centres.stream().mapToLong(GraphPoint::id).sorted().toArray();
  }

  @Override
  public List<AutomaticCentres.Candidate> largestProducts(int count) {
    return greatest(count).stream()
        .map(point -> new AutomaticCentres.Candidate(point.id(), point.rho(), point.delta()))
        .toList();
  }

  @Override
  public double[] saddles(long[] centres) {
    // LabelPointers numbers the clusters by their centres' ids, and the pass needs them by density.
    long[] byId = Arrays.stream(centres).sorted().toArray();
    int[] places = new int[centres.length];
    for (int place = 0; place < centres.length; place++) {
      places[Arrays.binarySearch(byId, centres[place])] = place;
    }
    Partitioned<LabelPointers> pointers = LabelPointers.follow(graph, byId);
    try {
      Partitioned<LabelledBlock> labelled =
          graph.zip(
              pointers,
              (resources, block, own) ->
                  own.map(
                      resolved -> new LabelledBlock(block, Gather.of(places, resolved.labels()))));
      Map<Integer, Double> sums =
          LabelledBlock.borders(
              labelled, passes, PairPass.saddle(passes.units().toScaled(cutoff), Metric.L2));
      return IntStream.range(0, centres.length)
          .mapToDouble(place -> sums.getOrDefault(place, 0.0) / 2)
          .toArray();
    } finally {
      pointers.unpersist();
    }
  }

  private List<GraphPoint> above(float minRho, float minDelta) {
    float capturedMaxDelta = maxDelta;
    return graph
        .flatMap(
            block ->
                block
                    .points(capturedMaxDelta)
                    .filter(point -> point.rho() > minRho && point.delta() > minDelta))
        .collect();
  }

  private List<GraphPoint> greatest(int count) {
    float capturedMaxDelta = maxDelta;
    return graph
        .flatMap(block -> Stream.of(first(block.points(capturedMaxDelta), count)))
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
}
