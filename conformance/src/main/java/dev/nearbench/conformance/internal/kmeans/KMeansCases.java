package dev.nearbench.conformance.internal.kmeans;

import dev.nearbench.Backend;
import dev.nearbench.KMeans;
import dev.nearbench.KMeansOptions;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** k-means: its steps, its known answers, and its bits on another backend. */
public final class KMeansCases {
  private KMeansCases() {}

  public static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("kmeans");
    for (Shape shape : Shape.values()) {
      add(cases, shape, 2200, 9, 7);
      if (full) {
        add(cases, shape, 50_000, 40, 300);
      }
    }
    add(cases, Shape.UNIFORM, 3000, 2, 100);
    add(cases, Shape.UNIFORM, 300, 131, 1);
    if (full) {
      add(cases, Shape.UNIFORM, 200_000, 3, 70_000);
    }
    cases.add("a known answer", KMeansCases::knownAnswer);
    cases.add("clusters that lie apart are all found", KMeansCases::separateClusters);
    cases.add("empty clusters", KMeansCases::emptyClusters);
    cases.add("float64", KMeansCases::float64);
    cases.add("on a sphere", KMeansCases::onSphere);
    cases.add("refusals", KMeansCases::refusals);
    return cases.list();
  }

  private static void add(Cases cases, Shape shape, int n, int dim, int clusters) {
    cases.add(
        shape + ", n " + n + ", dim " + dim + ", clusters " + clusters,
        backend -> {
          Points data = shape.draw(n, dim, new SplittableRandom(n));
          KMeansOptions options = KMeansOptions.of(clusters).withIterations(3).withSeed(9);
          KMeans found = backend.kMeans(data, options);
          KMeansReference reference = new KMeansReference(data);
          reference.checkAssignment(found, 300);
          reference.checkMove(
              found,
              backend
                  .kMeans(data, KMeansOptions.startingFrom(found.centres()).withIterations(1))
                  .centres(),
              50);
          try (Backend partner = BackendUnderTest.partner("cpu-parallel", backend)) {
            KMeans other = partner.kMeans(data, options);
            Expect.that(
                Arrays.equals(found.centres().toArray(), other.centres().toArray()),
                "the same centres");
            Expect.same(found.assignment(), other.assignment());
          }
        },
        shape.tags());
  }

  private static void knownAnswer(Backend backend) {
    KMeans found =
        backend.kMeans(
            Shape.points(1, 0, 2, 4, 10, 12, 14),
            KMeansOptions.startingFrom(Shape.points(1, 0, 2)));
    Expect.that(
        Arrays.equals(found.centres().toArray(), new float[] {2, 12}), "the centres 2 and 12");
    Expect.ids(found.assignment(), 0, 0, 0, 1, 1, 1);
    Expect.that(
        found.inertia() == 16 && found.converged() && found.iterations() == 2,
        "an inertia of 16 after two moves");
  }

  private static void separateClusters(Backend backend) {
    Points data = Shape.CLUSTERS.draw(2000, 10, new SplittableRandom(81));
    int[] labels = backend.kMeans(data, 20).labels();
    Expect.that(
        IntStream.of(labels).distinct().count() == 20
            && IntStream.range(0, 2000).allMatch(id -> labels[id] == labels[id / 100 * 100]),
        "each run of 100 points as one cluster");
  }

  private static void emptyClusters(Backend backend) {
    KMeans revived =
        backend.kMeans(Shape.line(90), KMeansOptions.startingFrom(Shape.points(1, 5, 5, 1000)));
    Expect.that(
        IntStream.of(revived.labels()).distinct().count() == 3, "every cluster to get points");
    KMeans copies = backend.kMeans(Shape.tabulate(60, 2, (row, axis) -> row % 3), 10);
    Expect.that(copies.inertia() == 0 && copies.converged(), "a centre on each distinct point");
  }

  /** Float32 has a step of 1 at ten million. */
  private static void float64(Backend backend) {
    KMeans found =
        backend.kMeans(
            Points.of(new double[] {1e7 + 0.1, 1e7 + 0.12, 1e7 + 0.4, 1e7 + 0.42}, 1), 2);
    Expect.that(found.label(0) == found.label(1) && found.label(1) != found.label(2), "two pairs");
    Expect.that(
        IntStream.range(0, 4).allMatch(id -> Math.abs(found.distance(id) - 0.01) < 1e-6),
        "centres midway");
    // Float32 takes the first four for one point, as it sees them from the median.
    Points wide = Points.of(new double[] {0.001, 0.002, 0.011, 0.012, 1e6, 1e6, 1e6, 1e6, 1e6}, 1);
    double[] centres =
        DoubleStream.of(backend.kMeans(wide, 3).centres().toDoubleArray()).sorted().toArray();
    Expect.that(
        Math.abs(centres[0] - 0.0015) + Math.abs(centres[1] - 0.0115) < 1e-12,
        "centres at 0.0015 and 0.0115, not " + Arrays.toString(centres));
    Expect.that(
        backend.kMeans(wide, 7).converged(), "an end with more clusters than distinct points");
  }

  private static void onSphere(Backend backend) {
    Points places = Points.of(new double[] {0, 179, 0, -179, 10, 0, 12, 0}, 2);
    KMeans found = backend.kMeans(places, KMeansOptions.of(2).withMetric(Metric.HAVERSINE));
    Expect.that(
        IntStream.range(0, 4).allMatch(id -> Math.abs(found.distance(id) - 111_195) < 1),
        "every place a degree from its centre");
    KMeans directions =
        backend.kMeans(
            Shape.points(2, 3, 4, 400, 300, -1, 0),
            KMeansOptions.startingFrom(Shape.points(2, 5, 0, -2, 0)).withMetric(Metric.COSINE));
    Expect.ids(directions.assignment(), 0, 0, 1);
    Expect.that(
        Math.abs(directions.centres().toArray()[0] - Math.sqrt(0.5)) < 1e-6,
        "a centre on the diagonal, of unit length");
  }

  private static void refusals(Backend backend) {
    Expect.refused(() -> backend.kMeans(Shape.line(3), 4), "clusters is 4", "n is 3");
    Expect.refused(() -> backend.kMeans(Shape.line(3), 0), "clusters is 0");
    Expect.refused(() -> backend.kMeans(Shape.points(1, 0, Float.NaN), 1), "data row 1");
    Expect.refused(
        () -> backend.kMeans(Shape.line(3), KMeansOptions.startingFrom(Shape.points(2, 0, 0))),
        "dimension 2");
    Expect.refused(
        () -> backend.kMeans(Shape.line(3), KMeansOptions.startingFrom(Shape.points(1, Float.NaN))),
        "centres row 0");
    Expect.refused(() -> KMeansOptions.of(2).withMetric(Metric.L1), "l1");
  }
}
