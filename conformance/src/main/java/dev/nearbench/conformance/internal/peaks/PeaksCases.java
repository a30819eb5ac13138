package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases for density-peaks clustering, with and without the matrix. */
public final class PeaksCases {
  private static final Centres ONE = Centres.count(1);

  private final Algorithm algorithm;
  private final Cases cases;

  private PeaksCases(String name, Algorithm algorithm) {
    this.algorithm = algorithm;
    cases = new Cases(name);
    cases.add("refusals", this::refusals);
    cases.add("dc of zero", this::zeroCutoff, Tag.ZERO_DISTANCE);
    cases.add("tied density", this::tiedDensity);
    cases.add("boundaries of dc", this::boundaries);
    cases.add("distances that tie only as roots", this::tiedRoots);
    AutomaticCentresCases.addTo(cases, algorithm);
    cases.add("sizes", this::sizes);
    cases.add("equal points have equal rho", this::equalPoints, Tag.ZERO_DISTANCE);
    cases.addReopening("centres are chosen again from the same graph", this::reuse);
  }

  public static List<ConformanceCase> all(boolean full) {
    PeaksCases matrixFree = new PeaksCases("density-peaks", Backend::densityPeaks);
    PeaksCases matrix = new PeaksCases("density-peaks-matrix", Backend::densityPeaksMatrix);
    PeaksCases given =
        new PeaksCases(
            "density-peaks-matrix, given distances",
            (backend, data, density) ->
                backend.densityPeaksMatrix(distances(backend, data), density, 2));
    for (Shape shape : Shape.values()) {
      for (int dim : full ? new int[] {1, 2, 3, 5, 8, 9, 130} : new int[] {2, 11}) {
        matrixFree.addShape(shape, full && dim < 100 ? 1500 : 400, dim);
      }
      matrix.addShape(shape, full ? 2500 : 300, 3);
      given.addShape(shape, 150, 3);
    }
    matrixFree.addShape(Shape.CLUSTERS, full ? 30_000 : 4500, 2);
    matrixFree.cases.add("32-bit overflow", matrixFree::longLines);
    matrixFree.cases.add("results held together keep their own labels", PeaksCases::heldTogether);
    matrixFree.cases.add(
        "many equal points",
        backend -> matrixFree.manyEqual(backend, full ? 1_000_000 : 100_000),
        Tag.ZERO_DISTANCE);
    if (full) {
      matrixFree.addShape(Shape.CLUSTERS, 8000, 20);
      matrix.addShape(Shape.CLUSTERS, 30_000, 2);
      matrix.cases.add("32-bit overflow", matrix::longLines);
    }
    matrix.cases.addReopening(
        "least scratch, on any number of streams",
        PeaksCases::minScratch,
        Tag.GROUP_SIZE,
        Tag.SLICED_LAUNCH);
    return Stream.of(
            matrixFree.cases.list(), matrix.cases.list(), given.cases.list(), BlockCases.all(full))
        .flatMap(List::stream)
        .toList();
  }

  private static PairDistances distances(Backend backend, Points data) {
    // PairDistances cannot refuse bad coordinates, so building an index does that first.
    backend.bruteForceMerge(data).close();
    int n = data.size();
    Distances pairs = new Distances(data, data, Metric.L2);
    float[] all = new float[n * (n - 1) / 2];
    for (int i = 0, at = 0; i < n; i++) {
      for (int j = i + 1; j < n; j++) {
        all[at++] = pairs.distance(i, j);
      }
    }
    return PairDistances.of(n, all);
  }

  private void addShape(Shape shape, int n, int dim) {
    String name = shape + ", n " + n + ", dim " + dim;
    cases.add(
        name,
        backend -> {
          Points data = shape.draw(n, dim, new SplittableRandom(name.hashCode()));
          algorithm.check(backend, data, Density.GAUSSIAN, Centres.count(7));
          algorithm.check(backend, data, Density.CUTOFF, Centres.automatic());
        },
        shape.tags());
  }

  private void refusals(Backend backend) {
    Points line = Shape.line(3);
    Expect.refused(
        () -> algorithm.graph(backend, Shape.points(2), Density.GAUSSIAN), "data is empty");
    Expect.refused(
        () -> algorithm.graph(backend, Shape.points(1, 0, Float.NaN, 2), Density.GAUSSIAN),
        "data row 1");
    Expect.refused(() -> Density.GAUSSIAN.withCutoff(0), "cutoff is 0");
    Expect.refused(() -> backend.densityPeaksMatrix(line, Density.GAUSSIAN, 0), "streams is 0");
    Expect.refused(() -> PairDistances.of(3, new float[] {1, 2, -1}), "rows 1 and 2");
    DensityPeaks peaks = algorithm.graph(backend, line, Density.GAUSSIAN);
    Expect.refused(() -> peaks.cluster(Centres.count(4)), "clusters is 4", "n is 3");
    peaks.close();
    peaks.close();
    Expect.closed(peaks::rho);
    Expect.closed(() -> peaks.cluster(ONE));
  }

  private void zeroCutoff(Backend backend) {
    float dc =
        algorithm.check(backend, Shape.points(1, 0, 0, 0, 0, 1, 5), Density.GAUSSIAN, ONE).cutoff();
    Expect.that(dc == 1, "the least positive distance, not " + dc);
    Expect.refused(
        () -> algorithm.graph(backend, Shape.points(1, 7, 7, 7), Density.GAUSSIAN),
        "equal",
        "cutoff");
    Expect.refused(
        () -> algorithm.graph(backend, Shape.points(1, 7), Density.GAUSSIAN), "one point");
  }

  private void tiedDensity(Backend backend) {
    Points data = Shape.points(1, 0, 1, 2, 10, 11, 12);
    Density density = Density.CUTOFF.withCutoff(1.5f);
    for (Centres rule : List.of(Centres.count(2), Centres.automatic(), Centres.above(1, 1))) {
      int[] labels = algorithm.check(backend, data, density, rule).clusters().labels();
      Expect.that(Arrays.equals(labels, new int[] {0, 0, 0, 1, 1, 1}), "two runs of three");
    }
    Expect.refused(
        () -> algorithm.check(backend, data, density, Centres.above(2, 0)),
        "no point has rho above 2");
    algorithm.check(backend, Shape.line(5), Density.GAUSSIAN.withCutoff(1.5f), ONE);
  }

  /** A pair at exactly dc adds nothing to the cutoff kernel, but does make a border. */
  private void boundaries(Backend backend) {
    Points grid =
        Shape.tabulate(400, 2, (row, axis) -> axis == 0 ? row % 20 : Math.floorDiv(row, 20));
    for (float dc : new float[] {1, 1.4142135f, 5, Float.MIN_VALUE, Float.MAX_VALUE}) {
      algorithm.check(backend, grid, Density.CUTOFF.withCutoff(dc), Centres.count(5));
      algorithm.check(backend, grid, Density.GAUSSIAN.withCutoff(dc), Centres.count(5));
    }
  }

  /** The squares are 1 + 2^-23 and 1, and both roots are 1, so the earlier point wins. */
  private void tiedRoots(Backend backend) {
    Points data = Shape.points(2, 1, 0.00035f, -1, 0, 0, 0);
    int followed =
        algorithm.check(backend, data, Density.CUTOFF.withCutoff(0.5f), ONE).neighbours()[2];
    Expect.that(followed == 0, "point 2 to follow point 0, not " + followed);
  }

  private void sizes(Backend backend) {
    for (int n : new int[] {1, 2, 16, 17, 33, 65, 127, 128, 129, 257}) {
      for (int dim : new int[] {2, 11}) {
        Points data = Shape.UNIFORM.draw(n, dim, new SplittableRandom(n));
        algorithm.check(backend, data, Density.GAUSSIAN.withCutoff(0.4f), Centres.count(n));
        algorithm.check(backend, data, Density.CUTOFF.withCutoff(0.4f), Centres.automatic());
      }
    }
  }

  private void equalPoints(Backend backend) {
    for (int dim : new int[] {2, 11}) {
      float[] originals = Shape.UNIFORM.draw(37, dim, new SplittableRandom(dim)).toArray();
      Points data = Shape.tabulate(37 * 45, dim, (row, axis) -> originals[row % 37 * dim + axis]);
      float[] rho =
          algorithm.check(backend, data, Density.GAUSSIAN.withCutoff(0.06f * dim), ONE).rho();
      Expect.that(
          IntStream.range(0, rho.length).allMatch(id -> rho[id] == rho[id % 37]),
          "the same bits of rho");
    }
  }

  private void reuse(BackendUnderTest subject) {
    List<String> phases = new ArrayList<>();
    float[] rows = Shape.CLUSTERS.draw(300, 2, new SplittableRandom(5)).toArray();
    PeaksReference reference = new PeaksReference(Points.of(rows.clone(), 2));
    try (Backend backend = subject.open(BackendUnderTest.recording(phases));
        DensityPeaks peaks = algorithm.graph(backend, Points.of(rows, 2), Density.GAUSSIAN)) {
      Arrays.fill(rows, 0);
      phases.clear();
      for (Centres rule : List.of(Centres.count(25), Centres.above(1, 0.05f))) {
        try (Resident<Clusters> clusters = peaks.clusterResident(rule)) {
          reference.check(
              PeaksReference.Found.of(peaks, clusters.read()),
              rule,
              reference.densities(Density.GAUSSIAN, 300));
        }
      }
      Expect.that(
          phases.equals(List.of("labels", "halo", "labels", "halo")),
          "no other phase, not " + phases);
    }
  }

  /** Uses enough points for a device to download the first labels before they are read. */
  private static void heldTogether(Backend backend) {
    Points data = Shape.UNIFORM.draw(20_000, 2, new SplittableRandom(6));
    try (DensityPeaks peaks = backend.densityPeaks(data, Density.GAUSSIAN.withCutoff(0.01f));
        Resident<Clusters> five = peaks.clusterResident(Centres.count(5));
        Resident<Clusters> one = peaks.clusterResident(ONE)) {
      Expect.that(Arrays.stream(one.read().labels()).allMatch(label -> label == 0), "one label");
      Expect.that(Arrays.stream(five.read().labels()).distinct().count() == 5, "five labels");
    }
  }

  private void longLines(Backend backend) {
    for (int n : new int[] {46_341, 65_537}) {
      float[] rho =
          algorithm
              .check(backend, Shape.line(n), Density.CUTOFF.withCutoff(1.5f), Centres.count(2))
              .rho();
      Expect.that(
          IntStream.range(0, n).allMatch(id -> rho[id] == (id % (n - 1) == 0 ? 1 : 2)),
          "rho 1 at the ends, and 2");
    }
  }

  /** Half of the 10^12 pairs are at distance 0, and half at 1. */
  private void manyEqual(Backend backend, int n) {
    try (DensityPeaks peaks =
        algorithm.graph(
            backend, Shape.tabulate(n, 2, (row, axis) -> row % 2 * axis), Density.GAUSSIAN)) {
      double rho = n * (1 + Math.exp(-1)) / 2 - 1;
      Expect.that(
          peaks.cutoff() == 1 && Math.abs(peaks.rho()[n - 1] / rho - 1) < 1e-5,
          "dc 1 and rho " + rho);
      Clusters clusters = peaks.cluster(Centres.automatic());
      Expect.that(
          IntStream.range(0, n).allMatch(id -> clusters.label(id) == id % 2),
          "a cluster for each place");
    }
  }

  private static void minScratch(BackendUnderTest subject) {
    Points data = Shape.CLUSTERS.draw(1100, 3, new SplittableRandom(6));
    try (Backend small = subject.open(BackendOptions.defaults().withScratchBytes(1 << 20))) {
      PairDistances given = distances(small, data);
      for (int streams : new int[] {1, 3}) {
        for (Algorithm algorithm :
            List.<Algorithm>of(
                (backend, points, density) -> backend.densityPeaksMatrix(points, density, streams),
                (backend, points, density) ->
                    backend.densityPeaksMatrix(given, density, streams))) {
          algorithm.check(small, data, Density.GAUSSIAN, Centres.count(30));
        }
      }
    }
  }

  /** How the cases make a decision graph with the algorithm under test, and check it. */
  @FunctionalInterface
  interface Algorithm {
    /** Above this many points the reference takes a sample. */
    int MAX_CHECKED = 5000;

    DensityPeaks graph(Backend backend, Points data, Density density);

    /** Returns a result that the reference agrees with. */
    default PeaksReference.Found check(
        Backend backend, Points data, Density density, Centres rule) {
      try (DensityPeaks peaks = graph(backend, data, density)) {
        PeaksReference.Found found = PeaksReference.Found.of(peaks, peaks.cluster(rule));
        PeaksReference reference = new PeaksReference(data);
        reference.check(
            found,
            rule,
            reference.densities(density, data.size() <= MAX_CHECKED ? MAX_CHECKED : 300));
        return found;
      }
    }
  }
}
