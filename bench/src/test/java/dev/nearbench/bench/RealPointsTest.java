package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.PointFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The trees against brute force, on scans and on places. */
class RealPointsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "scans, bun_zipper.ply, '', 35947, 0.002",
    "scans, target.ply, '', 69088, 0.05",
    "geo, airports.csv, 'latitude,longitude', 3376, 0.5"
  })
  void everyTreeGivesTheBitsOfBruteForce(
      String set, String file, String columns, int size, float radius) throws IOException {
    Available.linkData(folder, "data", set);
    Points data =
        PointFile.read(folder.resolve("data").resolve(file), new Columns(columns)).points();
    assertThat(data.size()).isEqualTo(size);
    // A sample, since each of target.ply's 5,032 equal points matches all the others.
    Points some = Points.of(Arrays.copyOf(data.toArray(), 3000 * data.dim()), data.dim());
    Neighbors nearest;
    Matches near;
    try (Backend cpu = Backends.open("cpu-parallel")) {
      nearest = cpu.bruteForceMerge(data).selfJoin(7);
      near = cpu.bruteForceRadius(data).within(some, radius);
    }
    assertThat(near.ids().length).isGreaterThan(2 * some.size());
    for (String name : Available.backends()) {
      try (Backend backend = Backends.open(name)) {
        for (Variant variant : Variant.values()) {
          for (SpatialIndex tree :
              List.of(
                  backend.kdTree(data, Metric.L2, variant),
                  backend.rTree(data, Metric.L2, 16, variant))) {
            Expect.same(tree.selfJoin(7), nearest);
            Matches found = tree.within(some, radius);
            assertThat(found.offsets()).isEqualTo(near.offsets());
            assertThat(found.ids()).isEqualTo(near.ids());
            assertThat(found.distances()).isEqualTo(near.distances());
          }
        }
      }
    }
  }
}
