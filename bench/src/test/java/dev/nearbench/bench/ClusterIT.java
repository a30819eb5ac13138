package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.PointFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cluster command against published answers. */
class ClusterIT {
  @TempDir Path folder;

  @Test
  void aggregationHasTheReferenceScriptsLabelsAndHalo() throws Exception {
    Available.linkData(folder, "c", "clustering");
    float[] right = table("c/CLUSTER_ASSIGNATION");
    for (String backend : Available.backends()) {
      for (String algorithm : List.of("density-peaks", "density-peaks-matrix")) {
        float[] found =
            cluster(
                "c/aggregation.txt --columns 1,2 --cutoff 1.7356555 --clusters 7 --backend "
                    + backend
                    + " --algorithm "
                    + algorithm);
        assertThat(found).hasSize(5 * 788);
        for (int id = 0; id < 788; id++) {
          assertThat(found[5 * id + 1] + 1).isEqualTo(right[3 * id + 1]);
          assertThat(found[5 * id + 2] == 1).isEqualTo(right[3 * id + 2] == 0);
        }
      }
    }
  }

  @Test
  void spiralHasTheReferenceScriptsGraphAndIrisItsTwoClusters() throws Exception {
    Available.linkData(folder, "c", "clustering");
    float[] right = table("c/DECISION_GRAPH");
    for (String backend : Available.backends()) {
      float[] spiral =
          cluster("c/spiral.txt --columns 1,2 --cutoff 1.2419742 --backend " + backend);
      for (int id = 0; id < 312; id++) {
        assertThat(spiral[5 * id + 3]).isCloseTo(right[2 * id], within(0.00501f));
        assertThat(spiral[5 * id + 4]).isCloseTo(right[2 * id + 1], within(0.00501f));
      }
      float[] iris =
          cluster(
              "c/iris.csv --columns 1-4 --cutoff 0.2767655 --min-rho 2 --min-delta 2 --backend "
                  + backend);
      for (int id = 0; id < 150; id++) {
        assertThat(iris[5 * id + 1]).isEqualTo(id < 50 ? 0 : 1);
      }
    }
  }

  @Test
  void thePapersFigureHasFivePeaksAndIsDrawn() throws Exception {
    Available.linkData(folder, "c", "clustering");
    Launched run = Launched.in(folder, "cluster c/fig2_panelB.dat --plot plots");
    assertThat(run.output()).hasLineCount(4001);
    assertThat(run.err()).contains("clusters=5 ");
    assertThat(folder.resolve("plots/decision-graph.png")).isNotEmptyFile();
    assertThat(folder.resolve("plots/clusters.svg")).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "aggregation.txt --columns 1,2; 7",
        "spiral.txt --columns 1,2; 3",
        "flame_distance.dat --distances; 2",
        "flame.data.gz; 2",
        "r15.data.gz; 15",
        "d31.data.gz; 31",
        "s1.data.gz; 15"
      })
  void labelledSetsGetTheirPublishedCounts(String input, int count) throws Exception {
    Available.linkData(folder, "c", "clustering");
    for (String kernel : List.of("gaussian", "cutoff")) {
      assertThat(Launched.in(folder, "cluster c/" + input + " --kernel " + kernel).err())
          .contains("clusters=" + count + " ");
    }
  }

  @Test
  void saysWhenItChoseTheCount() throws Exception {
    Files.writeString(folder.resolve("points"), "0\n1\n2\n10\n11\n13\n-9999\n");
    assertThat(Launched.in(folder, "cluster points --cutoff 1.5").err())
        .contains("clusters=2 ", "chosen automatically", "--clusters");
    assertThat(Launched.in(folder, "cluster points --cutoff 1.5 --clusters 2").err())
        .contains("clusters=2 ")
        .doesNotContain("automatically");
  }

  @Test
  void distancesGiveWhatTheirPointsDo() throws Exception {
    int[] points = {0, 1, 2, 10, 11, 13};
    StringBuilder pairs = new StringBuilder();
    for (int i = 0; i < points.length; i++) {
      for (int j = 0; j <= i; j++) {
        pairs.append((i + 1) + " " + (j + 1) + " " + (points[i] - points[j]) + "\r\n");
      }
    }
    Files.writeString(folder.resolve("pairs"), pairs);
    Files.writeString(folder.resolve("points"), "0\n1\n2\n10\n11\n13\n");
    String flags = " --kernel cutoff --cutoff 1.5 --clusters 2";
    assertThat(cluster("pairs --distances" + flags)).isEqualTo(cluster("points" + flags));
  }

  private float[] cluster(String arguments) throws Exception {
    Launched.in(folder, "cluster " + arguments + " --out found.csv").output();
    return table("found.csv");
  }

  private float[] table(String name) {
    return PointFile.read(folder.resolve(name), new Columns("1-")).points().toArray();
  }
}
