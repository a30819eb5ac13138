package dev.nearbench.conformance.internal.knn;

import static dev.nearbench.conformance.internal.support.Shape.line;
import static dev.nearbench.conformance.internal.support.Shape.points;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentPoints;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** Refusals, lifetimes, residence, threads and options. */
record ContractCases(KnnAlgorithm algorithm) {
  void addTo(Cases cases) {
    cases.add("k near n", this::limitsOfK);
    cases.add("shapes of the arguments", this::shapes);
    cases.add("invalid coordinates", this::invalidCoordinates);
    cases.add("the caller's array", this::callersArray);
    cases.add("resident data and results", this::resident);
    cases.add("searches from several threads", this::threads);
    cases.addReopening("use after close", this::closing);
    cases.addReopening("least scratch memory", this::minScratch, Tag.GROUP_SIZE, Tag.SLICED_LAUNCH);
    cases.addReopening("portable tile, three threads", this::otherOptions);
  }

  private void limitsOfK(Backend backend) {
    try (KnnIndex index = algorithm.build(backend, points(1, 0, 1, 3))) {
      Expect.ids(index.search(points(1, 0), 3), 0, 1, 2);
      Expect.refused(() -> index.search(points(1, 0), 5), "k is 5", "n is 3");
      Expect.refused(() -> index.search(points(1, 0), 0), "k is 0");
      Expect.refused(() -> index.selfJoin(3), "k is 3", "n is 3");
    }
  }

  private void shapes(Backend backend) {
    Expect.refused(() -> algorithm.build(backend, points(2)), "data is empty");
    try (KnnIndex index = algorithm.build(backend, line(50_000));
        ResidentPoints none = backend.resident(points(1));
        Resident<Neighbors> nothing = index.searchResident(none, 2)) {
      Expect.refused(() -> index.search(points(2, 0, 0), 1), "dimension 2", "dimension 1");
      Expect.refused(() -> index.search(line(50_000), 50_000), "queries at a time");
      Expect.ids(index.search(points(1), 2));
      Expect.ids(nothing.read());
    }
  }

  private void invalidCoordinates(Backend backend) {
    for (float bad : new float[] {Float.NaN, Float.NEGATIVE_INFINITY, 1e30f}) {
      Points rows = points(2, 0, 0, bad, 1, 2, bad);
      Expect.refused(() -> algorithm.build(backend, rows), "data row 1", String.valueOf(bad));
      Expect.refused(() -> algorithm.search(backend, points(2, 0, 0), rows, 1), "queries row 1");
    }
    Points zero = points(2, 1, 1, 1, 2, 0, -0f);
    Expect.refused(() -> algorithm.build(backend, zero, Metric.COSINE), "data row 2", "zero");
    Expect.refused(
        () -> algorithm.search(backend, points(2, 1, 0), zero, 1, Metric.COSINE),
        "queries row 2",
        "zero");
  }

  private void callersArray(Backend backend) {
    for (Metric metric : List.of(Metric.L2, Metric.COSINE)) {
      float[] array = {3, 4, 9, 1};
      try (KnnIndex index = algorithm.build(backend, Points.of(array, 2), metric)) {
        Expect.ids(index.search(Points.of(array, 2), 1), 0, 1);
        Expect.that(Arrays.equals(array, new float[] {3, 4, 9, 1}), "the input to be unchanged");
        Arrays.fill(array, 1);
        Expect.ids(index.search(points(2, 9, 1), 1), 1);
      }
    }
  }

  private void resident(Backend backend) {
    SplittableRandom random = new SplittableRandom(4);
    Points data = Shape.UNIFORM.draw(6000, algorithm.dim(20), random);
    Points queries = Shape.UNIFORM.draw(40, algorithm.dim(20), random);
    for (Metric metric : List.of(Metric.L2, Metric.COSINE)) {
      ResidentPoints residentData = backend.resident(data);
      try (ResidentPoints residentQueries = backend.resident(queries);
          KnnIndex index = algorithm.build(backend, residentData, metric)) {
        Expect.that(Arrays.equals(residentData.toArray(), data.toArray()), "a plain copy");
        residentData.close();
        // Would overwrite the data, were its memory free for reuse.
        backend.resident(Shape.UNIFORM.draw(6000, algorithm.dim(20), random)).close();
        try (Resident<Neighbors> found = index.searchResident(residentQueries, 5)) {
          Neighbors expected = algorithm.search(backend, data, queries, 5, metric);
          Expect.same(found.read(), expected);
          Expect.same(index.search(residentQueries, 5), expected);
        }
      }
    }
  }

  private void threads(Backend backend) {
    SplittableRandom random = new SplittableRandom(5);
    try (KnnIndex index =
        algorithm.build(backend, Shape.UNIFORM.draw(5000, algorithm.dim(12), random))) {
      List<Runnable> searches = new ArrayList<>();
      for (int k = 1; k <= 8; k++) {
        Points queries = Shape.UNIFORM.draw(10 * k, algorithm.dim(12), random);
        Neighbors serial = index.search(queries, k);
        searches.add(() -> Expect.same(index.search(queries, serial.k()), serial));
      }
      CompletableFuture.allOf(
              searches.stream()
                  .map(
                      search ->
                          CompletableFuture.runAsync(search, task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    }
  }

  private void closing(BackendUnderTest subject) {
    Backend backend = subject.open(BackendOptions.defaults());
    ResidentPoints data = backend.resident(line(9));
    KnnIndex index = algorithm.build(backend, data);
    KnnIndex orphan = algorithm.build(backend, data);
    Resident<Neighbors> found = index.searchResident(points(1, 4), 1);
    Expect.refused(() -> algorithm.build(subject.backend(), data), "another backend");
    index.close();
    index.close();
    Expect.closed(() -> index.search(data, 1));
    Neighbors kept = found.read();
    found.close();
    found.close();
    Expect.closed(found::read);
    data.close();
    data.close();
    Expect.closed(() -> orphan.search(data, 1));
    backend.close();
    backend.close();
    Expect.closed(() -> orphan.search(line(1), 1));
    Expect.closed(() -> algorithm.build(backend, line(1)));
    orphan.close();
    Expect.ids(kept, 4);
  }

  private void minScratch(BackendUnderTest subject) {
    try (Backend backend = subject.open(BackendOptions.defaults().withScratchBytes(1 << 20))) {
      SplittableRandom random = new SplittableRandom(6);
      for (Shape shape : List.of(Shape.UNIFORM, Shape.DUPLICATES)) {
        Points both = shape.draw(12_000, algorithm.dim(10), random);
        algorithm.check(
            backend, both, Shape.UNIFORM.draw(150, algorithm.dim(10), random), 200, Metric.L2);
      }
      float[] late = line(40_000).toArray();
      late[39_999] = Float.NaN;
      Expect.refused(() -> algorithm.search(backend, line(3), Points.of(late, 1), 3), "row 39999");
    }
  }

  private void otherOptions(BackendUnderTest subject) {
    try (Backend backend =
        subject.open(BackendOptions.defaults().withTensorCores(false).withThreads(3))) {
      SplittableRandom random = new SplittableRandom(7);
      Points data = Shape.UNIFORM.draw(20_000, algorithm.dim(33), random);
      algorithm.check(
          backend, data, Shape.UNIFORM.draw(15, algorithm.dim(33), random), 9, Metric.L2);
    }
  }
}
