package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Data whose clusters are known from how it was made, which automatic centres must recover. */
final class AutomaticCentresCases {
  private static final Blob[] THREE = {
    new Blob(0, 0, 100), new Blob(12, 0, 100), new Blob(6, 11, 100)
  };

  /** Points from a normal distribution in the plane. Fewer than three are outliers. */
  private record Blob(double x, double y, int size, double deviation) {
    Blob(double x, double y, int size) {
      this(x, y, size, 1);
    }

    boolean isCluster() {
      return size >= 3;
    }
  }

  private final Cases cases;
  private final PeaksCases.Algorithm algorithm;

  private AutomaticCentresCases(Cases cases, PeaksCases.Algorithm algorithm) {
    this.cases = cases;
    this.algorithm = algorithm;
  }

  static void addTo(Cases cases, PeaksCases.Algorithm algorithm) {
    AutomaticCentresCases all = new AutomaticCentresCases(cases, algorithm);
    all.add("one blob", new Blob(0, 0, 500));
    all.add("an outlier", threeAnd(new Blob(-9999, -9999, 1, 0)));
    all.add("a code for missing values", threeAnd(new Blob(-9999, -9999, 50, 0)));
    all.add(
        "several outliers",
        threeAnd(new Blob(-900, 40, 1), new Blob(70, 70, 1), new Blob(5000, -300, 1)));
    all.add("a far pair", threeAnd(new Blob(900, 900, 2, 0.01)));
    all.add("uneven spacing", threeAnd(new Blob(200, 0, 100), new Blob(9000, 0, 100)));
    all.add("uneven sizes", new Blob(0, 0, 500), new Blob(14, 0, 120), new Blob(0, 14, 40));
    all.add("25 small clusters", grid(5, 16));
    all.add("clusters closer than twice dc", grid(8, 12));
    all.add(
        "repeated points", new Blob(0, 0, 40, 0), new Blob(10, 0, 40, 0), new Blob(5, 9, 40, 0));
    cases.add("automatic centres of whole numbers", all::wholeNumbers);
  }

  private static Blob[] threeAnd(Blob... more) {
    return Stream.concat(Stream.of(THREE), Stream.of(more)).toArray(Blob[]::new);
  }

  private static Blob[] grid(int side, int size) {
    return IntStream.range(0, side * side)
        .mapToObj(i -> new Blob(20 * (i % side), 20 * Math.floorDiv(i, side), size))
        .toArray(Blob[]::new);
  }

  private void add(String name, Blob... blobs) {
    cases.add("automatic centres of " + name, backend -> check(backend, List.of(blobs)));
  }

  private void check(Backend backend, List<Blob> blobs) {
    List<Blob> blobOfRow =
        blobs.stream().flatMap(blob -> Collections.nCopies(blob.size(), blob).stream()).toList();
    SplittableRandom random = new SplittableRandom(7);
    Points data =
        Shape.tabulate(
            blobOfRow.size(),
            2,
            (row, axis) -> {
              Blob blob = blobOfRow.get(row);
              return (axis == 0 ? blob.x() : blob.y()) + blob.deviation() * random.nextGaussian();
            });
    List<Blob> expected = blobs.stream().filter(Blob::isCluster).toList();

    for (Density density : List.of(Density.GAUSSIAN, Density.CUTOFF)) {
      int[] centres =
          algorithm.check(backend, data, density, Centres.automatic()).clusters().centres();
      Expect.that(
          IntStream.of(centres).mapToObj(blobOfRow::get).toList().equals(expected),
          "a centre in each of "
              + expected.size()
              + " clusters with the kernel "
              + density.kernel()
              + ", not "
              + Arrays.toString(centres));
    }
  }

  private void wholeNumbers(Backend backend) {
    SplittableRandom random = new SplittableRandom(41);
    Points data =
        Shape.tabulate(1000, 1, (row, j) -> 40 * (row % 2) + Math.rint(2 * random.nextGaussian()));
    int found =
        algorithm.check(backend, data, Density.GAUSSIAN, Centres.automatic()).clusters().count();
    Expect.that(found == 2, "2 clusters, not " + found);
  }
}
