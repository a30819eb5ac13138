package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Indexes;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library user's way from files, through a saved index, to files. */
class LibraryFilesTest {
  @TempDir Path folder;

  /** At five million float32 has a step of 0.5, which would put both first points at the query. */
  @Test
  void farCoordinatesKeepTheirPrecisionThroughASavedIndex() throws IOException {
    Points data =
        PointFiles.read(
            Files.writeString(
                folder.resolve("p.csv"), "east,north\n5000000.9,7\n5000001.05,7\n5000003.01,7\n"));
    Points queries =
        PointFiles.read(Files.writeString(folder.resolve("q.csv"), "east,north\n5000001.01,7\n"));
    Path saved = folder.resolve("p.nbi");
    try (Backend backend = Backends.open("cpu-serial")) {
      backend.kdTree(data).save(saved);
      SpatialIndex index = (SpatialIndex) Indexes.open(backend, saved);
      Neighbors found = index.search(queries, 2);
      PointFiles.write(folder.resolve("ids.ivecs"), found);
      PointFiles.writeDistances(folder.resolve("distances.npy"), found);
      PointFiles.write(folder.resolve("near.csv"), index.within(queries, 0.05f));

      assertThat(PointFiles.read(folder.resolve("ids.ivecs")).toArray()).containsExactly(1, 0);
      assertThat(PointFiles.read(folder.resolve("distances.npy")).toArray())
          .containsExactly(new float[] {0.04f, 0.11f}, within(1e-6f));
      assertThat(Files.readAllLines(folder.resolve("near.csv")))
          .hasSize(2)
          .last()
          .asString()
          .startsWith("0,1,0.0");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> PointFiles.write(folder.resolve("ids.hdf5"), found));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> PermutationIndex.open(backend, saved))
          .withMessageContaining("Indexes.open");
    }
  }

  @Test
  void placesAreReadLatitudeFirstWithTheirMetric() throws IOException {
    Points places =
        PointFiles.read(Files.writeString(folder.resolve("p.csv"), "lon,lat\n10.5,60\n"));
    assertThat(places.toDoubleArray()).containsExactly(60, 10.5);
    assertThat(PointFiles.defaultMetric(places)).isEqualTo(Metric.HAVERSINE);
    assertThat(PointFiles.defaultMetric(Points.of(new float[2], 2))).isEqualTo(Metric.L2);
  }

  @Test
  void anIndexOfTheFirstReleaseOpensWithItsOrigin() throws IOException {
    try (Backend backend = Backends.open("cpu-serial")) {
      Neighbors found =
          PermutationIndex.open(backend, Path.of("src/test/resources/released/1/index.nbi"))
              .search(Points.of(new float[] {5_000_001, 7}, 2), 1);
      assertThat(found.id(0, 0)).isEqualTo(1);
      assertThat(found.distance(0, 0)).isCloseTo(0.33f, within(1e-6f));
    }
  }
}
