package dev.nearbench.conformance.internal.float64;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Float64Distances;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Density peaks of float64 points and of places on the Earth, against a scan of all pairs. */
public final class Float64PeaksCases {
  /** Pairs within this share of dc from the cutoff may fall on either side. */
  private static final double LEEWAY = 1e-4;

  private final int n;
  private final Float64Distances pairs;
  private final double dc;
  private final float[] rho;

  private Float64PeaksCases(Points data, Metric metric, DensityPeaks peaks) {
    n = data.size();
    pairs = new Float64Distances(data, data, metric);
    dc = peaks.cutoff();
    rho = peaks.rho();
  }

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("density-peaks");
    int n = full ? 3000 : 1600;
    for (Float64Shape shape :
        List.of(
            Float64Shape.ONE_SITE,
            Float64Shape.STRAY_ROWS,
            Float64Shape.FAR_SITES,
            Float64Shape.WHOLE_EARTH,
            Float64Shape.POLES_AND_DATE_LINE)) {
      cases.add(
          "float64, " + shape,
          backend -> {
            Points data = shape.draw(n, 2, new SplittableRandom(shape.name().hashCode()));
            Density gaussian = Density.GAUSSIAN.withMetric(shape.metric());
            float found = check(data, gaussian, backend.densityPeaks(data, gaussian));
            Density counting = Density.CUTOFF.withMetric(shape.metric()).withCutoff(found / 2);
            check(data, counting, backend.densityPeaks(data, counting));
          });
    }
    cases.add(
        "float64, with the matrix",
        backend -> {
          for (Float64Shape shape : List.of(Float64Shape.ONE_SITE, Float64Shape.FAR_SITES)) {
            Points data = shape.draw(300, 2, new SplittableRandom(1));
            check(data, Density.GAUSSIAN, backend.densityPeaksMatrix(data, Density.GAUSSIAN));
          }
        });
    cases.add(
        "refusals in float64",
        backend -> {
          Expect.refused(() -> Density.CUTOFF.withMetric(Metric.COSINE), "l2 or haversine");
          Expect.refused(
              () ->
                  backend.densityPeaks(Points.of(new double[] {0.1, 0.1, 0.1}, 1), Density.CUTOFF),
              "equal");
          Expect.refused(
              () ->
                  backend.densityPeaks(Points.of(new double[] {0, Double.NaN}, 1), Density.CUTOFF),
              "row 1",
              "finite");
          Expect.refused(
              () ->
                  backend.densityPeaks(
                      Points.of(new double[] {0, 1e-100, 3e-100}, 1), Density.CUTOFF),
              "scale the data");
        });
    return cases.list();
  }

  /** Checks and closes a graph, and returns its dc. */
  public static float check(Points data, Density density, DensityPeaks peaks) {
    try (peaks) {
      Float64PeaksCases reference = new Float64PeaksCases(data, density.metric(), peaks);
      if (density.cutoff().isEmpty()) {
        reference.checkTwoPercent();
      }
      float[] delta = peaks.delta();
      int[] neighbours = peaks.denserNeighbors();
      Distances.evenlySpaced(data.size(), 200)
          .parallel()
          .forEach(
              id -> {
                reference.checkRho(density.kernel(), id);
                reference.checkLink(id, neighbours[id], delta[id]);
              });
      reference.checkHalo(peaks.cluster(Centres.count(7)));
      return peaks.cutoff();
    }
  }

  private void checkTwoPercent() {
    double all = n * (n - 1.0) / 2;
    long equal = pairsWithin(0);
    long rank = Math.max(Math.round(all / 50), equal + Math.round((all - equal) / 100));
    Expect.that(
        pairsWithin(dc * (1 - LEEWAY)) < rank && pairsWithin(dc * (1 + LEEWAY)) >= rank,
        "2% of the pairs within " + dc);
  }

  private long pairsWithin(double distance) {
    return IntStream.range(0, n)
        .parallel()
        .mapToLong(
            id ->
                IntStream.range(0, id)
                    .filter(other -> pairs.distance(id, other) <= distance)
                    .count())
        .sum();
  }

  private void checkRho(Density.Kernel kernel, int id) {
    double[] ratios =
        IntStream.range(0, n)
            .filter(other -> other != id)
            .mapToDouble(other -> pairs.distance(id, other) / dc)
            .toArray();
    double gaussian = DoubleStream.of(ratios).map(ratio -> Math.exp(-ratio * ratio)).sum();
    Expect.that(
        kernel == Density.Kernel.GAUSSIAN
            ? Math.abs(rho[id] - gaussian) <= 2e-5 * (1 + gaussian)
            : rho[id] >= DoubleStream.of(ratios).filter(ratio -> ratio < 1 - LEEWAY).count()
                && rho[id] <= DoubleStream.of(ratios).filter(ratio -> ratio < 1 + LEEWAY).count(),
        "another rho than " + rho[id] + " at point " + id);
  }

  private void checkLink(int id, int neighbour, float delta) {
    IntPredicate denser = other -> rho[other] > rho[id] || (rho[other] == rho[id] && other < id);
    OptionalDouble nearest =
        IntStream.range(0, n).filter(denser).mapToDouble(other -> pairs.distance(id, other)).min();
    if (nearest.isEmpty()) {
      Expect.that(neighbour == -1, "the densest point to follow none");
      return;
    }
    double least = nearest.getAsDouble();
    Expect.that(
        denser.test(neighbour)
            && pairs.distance(id, neighbour) <= least + pairs.tolerance(least)
            && Math.abs(delta - Math.min(Float.MAX_VALUE, least))
                <= 1e-7 * least + pairs.tolerance(least),
        "point "
            + id
            + " to follow a denser one at "
            + least
            + ", not "
            + neighbour
            + " at "
            + delta);
  }

  private void checkHalo(Clusters clusters) {
    double[] surely = borders(clusters, dc * (1 - LEEWAY));
    double[] atMost = borders(clusters, dc * (1 + LEEWAY));
    for (int id = 0; id < n; id++) {
      Expect.that(
          clusters.isHalo(id)
              ? rho[id] < atMost[clusters.label(id)]
              : rho[id] >= surely[clusters.label(id)],
          "the other halo flag at point " + id);
    }
  }

  private double[] borders(Clusters clusters, double reach) {
    double[] borders = new double[clusters.count()];
    for (int id = 0; id < n; id++) {
      int label = clusters.label(id);
      for (int other = 0; other < n; other++) {
        double mean = ((double) rho[id] + rho[other]) / 2;
        if (clusters.label(other) != label
            && mean > borders[label]
            && pairs.distance(id, other) <= reach) {
          borders[label] = mean;
        }
      }
    }
    return borders;
  }
}
