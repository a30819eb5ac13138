package dev.nearbench.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on text that holds more than coordinates. */
class ColumnsIT {
  private static final String NEAREST = " -k 1 --backend cpu-serial";

  @TempDir Path folder;

  @Test
  void standardInputIsSearched() throws Exception {
    Process knn = Launched.start(folder, Map.of(), "knn -" + NEAREST);
    try (OutputStream in = knn.getOutputStream()) {
      in.write("id,a,b\n1,0,0\n2,9,9\n30,3,4\n".getBytes(UTF_8));
    }
    assertThat(knn.waitFor()).isZero();
    assertThat(Files.readAllLines(folder.resolve(".out"))).hasSize(4).contains("0,0,2,5.0");
  }

  @Test
  void aRefusalOffersFlagsThatWork() throws Exception {
    Files.writeString(folder.resolve("series.csv"), "0\n0.25\n0.75\n5.5\n");
    Launched refused = Launched.in(folder, "knn series.csv" + NEAREST);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--header", "--no-header");
    assertThat(Launched.in(folder, "knn series.csv --header" + NEAREST).output())
        .hasLineCount(4)
        .contains("0,0,1,0.5");
    assertThat(Launched.in(folder, "knn series.csv --no-header" + NEAREST).output())
        .hasLineCount(5)
        .contains("0,0,1,0.25");
  }

  @ParameterizedTest
  @CsvSource({
    "test.pts, 19, 2, 28.993635",
    "obj_issue_221.obj, 42, 17, 0.565685",
    "jain.arff, 373, 1, 1.852701",
    "similarity.txt --metric cosine, 41, 1, 0.1151495"
  })
  void realFilesGiveTheirFirstPointsKnownNeighbour(
      String file, int size, String id, double distance) throws Exception {
    Available.linkData(folder, "f", "formats");
    String out = Launched.in(folder, "knn f/" + file + NEAREST).output();
    assertThat(out).hasLineCount(size + 1);
    String[] first = out.lines().toList().get(1).split(",", -1);
    assertThat(first[2]).isEqualTo(id);
    assertThat(Double.parseDouble(first[3])).isCloseTo(distance, withinPercentage(1e-3));
  }

  @Test
  void theColoursOfARealScanAreLeftOut() throws Exception {
    Available.linkData(folder, "s", "scans");
    String knn = "knn s/points_agisoft.xyz" + NEAREST;
    assertThat(Launched.in(folder, knn).output())
        .isEqualTo(Launched.in(folder, knn + " --columns 1-3").output());
  }

  @Test
  void theIdsBehindRealVectorsAreRefused() throws Exception {
    Available.linkData(folder, "v", "vectors");
    Launched refused = Launched.in(folder, "knn v/sift-dataset-5k.tsv" + NEAREST);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--columns 1-128 to leave it out");
  }
}
