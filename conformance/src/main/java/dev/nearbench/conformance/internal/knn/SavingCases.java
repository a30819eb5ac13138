package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.Indexes;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** An index that is saved and opened. */
record SavingCases(KnnAlgorithm algorithm) {
  private static final int DIM = 3;

  void addTo(Cases cases) {
    cases.add("saved and opened", this::saved);
    cases.add("saved in float64", this::float64);
    cases.add("saved on the Earth and in a periodic box", this::embedded);
  }

  /**
   * Saves on one backend and opens on another, in both directions. Cosine would expose rows that
   * are normalised twice.
   */
  private void saved(Backend backend) {
    SplittableRandom random = new SplittableRandom(56);
    Points data = Shape.MIXED_ROW_SCALES.draw(700, DIM, random);
    Points queries = Shape.MIXED_ROW_SCALES.draw(20, DIM, random);
    try (Backend partner = BackendUnderTest.partner("cpu-serial", backend)) {
      for (List<Backend> direction :
          List.of(List.of(backend, partner), List.of(partner, backend))) {
        try (KnnIndex built = algorithm.build(direction.get(0), data, Metric.COSINE);
            KnnIndex opened = reopen(built, direction.get(1));
            KnnIndex twice = reopen(opened, direction.get(0))) {
          Expect.that(
              opened.getClass() == built.getClass() && opened.metric().equals(Metric.COSINE),
              "the same kind of index");
          Expect.same(opened.search(queries, 4), built.search(queries, 4));
          Expect.same(twice.selfJoin(4), built.selfJoin(4));
        }
      }
    }
  }

  /** Float32 has a step of 1 at ten million, so only float64 keeps these points apart. */
  private void float64(Backend backend) {
    Points data = Points.of(new double[] {1e7 + 0.25, 0, 1e7 + 0.875, 0, 1e7 + 1.25, 0}, 2);
    try (ResidentPoints resident = backend.resident(data);
        KnnIndex built = algorithm.build(backend, resident);
        KnnIndex opened = reopen(built, backend)) {
      Neighbors found = opened.search(Shape.points(2, 1e7f + 1, 0), 3);
      Expect.ids(found, 1, 2, 0);
      Expect.distances(found, 0.125f, 0.25f, 0.75f);
    }
  }

  /** The file holds the user's coordinates, from which the embedding is made again. */
  private void embedded(Backend backend) {
    Points data = Shape.UNIFORM.draw(300, 2, new SplittableRandom(57));
    for (Metric metric :
        List.of(Metric.HAVERSINE, Metric.periodic(0.7, Double.POSITIVE_INFINITY))) {
      try (KnnIndex built = algorithm.build(backend, data, metric);
          KnnIndex opened = reopen(built, backend)) {
        Expect.that(
            opened.metric().equals(metric) && opened.dim() == 2, "the same metric and dimension");
        Expect.same(opened.selfJoin(4), built.selfJoin(4));
      }
    }
  }

  private static KnnIndex reopen(KnnIndex index, Backend backend) {
    try {
      Path file = Files.createTempFile("nearbench", ".nbi");
      try {
        index.save(file);
        return Indexes.open(backend, file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
