package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.io.PointFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code kmeans} command. */
class KMeansIT {
  @TempDir Path folder;

  @Test
  void everyBackendAgreesWithScikitLearnFromTheSameCentres() throws Exception {
    Available.needPython();
    String script =
        """
        import numpy as np
        from sklearn.cluster import KMeans
        random = np.random.default_rng(3)
        blobs = random.normal(size=(12, 24))[random.integers(12, size=5000)]
        points = (blobs + random.normal(size=blobs.shape)).astype(np.float32)
        start = points[:20].astype(np.float64)
        found = KMeans(20, init=start, n_init=1, max_iter=15, tol=0).fit(points.astype(np.float64))
        np.save("points.npy", points)
        np.save("start.npy", start)
        np.save("expected.npy", found.cluster_centers_)
        np.savetxt("labels.txt", found.labels_, "%d")
        """;
    assertThat(
            new ProcessBuilder(System.getenv("NEARBENCH_PYTHON"), "-c", script)
                .directory(folder.toFile())
                .start()
                .waitFor())
        .isZero();
    for (String backend : Available.backends()) {
      String table =
          Launched.in(
                  folder,
                  "kmeans points.npy --start start.npy --iterations 15 --out-centres found.npy --backend "
                      + backend)
              .output();
      assertThat(table.lines().skip(1).map(line -> line.split(",", -1)[1]))
          .as(backend)
          .containsExactlyElementsOf(Files.readAllLines(folder.resolve("labels.txt")));
      assertThat(centres("found.npy"))
          .as(backend)
          .containsExactly(centres("expected.npy"), within(1e-5));
    }
  }

  @Test
  void savedCentresKeepTheirDigitsAndNames() throws Exception {
    Files.writeString(
        folder.resolve("p.csv"),
        "east,north\n5000000.01,1\n5000000.03,1\n5000009.01,7\n5000009.05,7\n");
    Files.writeString(folder.resolve("more.csv"), "north,east\n1,5000000.02\n7,5000009.03\n");
    Launched.in(folder, "kmeans p.csv --clusters 2 --out-centres c.csv").output();
    assertThat(Files.readString(folder.resolve("c.csv"))).startsWith("east,north\n");
    List<String[]> rows =
        Launched.in(folder, "kmeans more.csv --start c.csv --iterations 0")
            .output()
            .lines()
            .skip(1)
            .map(line -> line.split(",", -1))
            .toList();
    assertThat(rows).extracting(row -> row[1]).containsExactlyInAnyOrder("0", "1");
    assertThat(rows).allMatch(row -> Double.parseDouble(row[2]) < 1e-5);
  }

  @Test
  void theCentresOfPlacesReturnFromAFileWithoutNames() throws Exception {
    Files.writeString(folder.resolve("p.csv"), "lon,lat\n10,50\n11,51\n-70,40\n-71,41\n");
    String first = Launched.in(folder, "kmeans p.csv --clusters 2 --out-centres c.npy").output();
    assertThat(Launched.in(folder, "kmeans p.csv --start c.npy --iterations 0").output())
        .isEqualTo(first);
  }

  @Test
  void centresAssignASinglePoint() throws Exception {
    Files.writeString(folder.resolve("c.csv"), "x,y\n0,0\n10,0\n20,0\n");
    Files.writeString(folder.resolve("one.csv"), "x,y\n13,4\n");
    assertThat(Launched.in(folder, "kmeans one.csv --start c.csv --iterations 0").output())
        .endsWith("\n0,1,5.0\n");
  }

  @Test
  void badRequestsAreRefused() throws Exception {
    Files.writeString(folder.resolve("p.csv"), "x,y\n0,1\n2,5\n");
    for (Map.Entry<String, String> each :
        Map.of(
                "--clusters 3", "clusters is 3 but n is 2",
                "--seed 2", "give --clusters",
                "--clusters 1 --metric l1", "not l1",
                "--clusters 1 --out-centres p.csv", "would overwrite")
            .entrySet()) {
      Launched run = Launched.in(folder, "kmeans p.csv " + each.getKey());
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(each.getValue());
    }
  }

  private double[] centres(String name) throws Exception {
    return PointFiles.read(folder.resolve(name)).toDoubleArray();
  }
}
