package dev.nearbench.io.internal.read;

import static dev.nearbench.io.internal.read.Fixtures.assertRefused;
import static dev.nearbench.io.internal.read.Fixtures.read;
import static dev.nearbench.io.internal.read.Fixtures.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** PCD, LAS, LAZ and KITTI. */
class CloudFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ascii", "binary", "binary_compressed"})
  void anOrganisedCloudLeavesOutItsEmptyPixelsAndKeepsTheIds(String encoding) throws IOException {
    Path file = Files.write(folder.resolve("organised.pcd"), Fixtures.organisedPcd(encoding));
    List<String> notes = new ArrayList<>();
    PointFile cloud = PointFile.read(new ReadContext(file, new Columns(""), notes::add), "");
    assertThat(cloud.points().toDoubleArray()).containsExactly(0, 0, 1, 0.125, 0, 1, 0.5, 0, 1);
    assertThat(PointFiles.rowNumbers(cloud.annotated())).containsExactly(1, 2, 3);
    assertThat(notes).anyMatch(note -> note.contains("1 of 4 rows are left out"));
    assertThat(read(file, "pair")).containsExactly(1, 2, 3, 4, 5, 6);
  }

  @Test
  void theFirstVersionsOfPcdAreRead() throws IOException {
    String text = "COLUMNS x y z\nPOINTS 1\nDATA ascii\n1 2 3.5\n";
    assertThat(read(Files.writeString(folder.resolve("old.pcd"), text), ""))
        .containsExactly(1, 2, 3.5);
  }

  @Test
  void aCompressedCloudCannotPromiseMoreThanItsBytesUnpackTo() throws IOException {
    byte[] header =
        "FIELDS x\nSIZE 4\nTYPE F\nPOINTS 500000000\nDATA binary_compressed\n".getBytes(UTF_8);
    ByteBuffer file =
        FileBytes.littleEndian(new byte[200]).put(header).putInt(20).putInt(2_000_000_000);
    assertRefused(Files.write(folder.resolve("a.pcd"), file.array()), "", "cut short");
  }

  static List<Path> las() throws IOException {
    return Fixtures.in("las");
  }

  @ParameterizedTest
  @MethodSource("las")
  void scaledIntegersKeepTheirMillimetres(Path file) {
    double[] scales = {0.001, 0.001, 0.01};
    double[] offsets = {500_000, 5_400_000, -10};
    double[] stored = values(40, 3);
    assertThat(read(file, ""))
        .isEqualTo(
            IntStream.range(0, stored.length)
                .mapToDouble(i -> stored[i] * 8 * scales[i % 3] + offsets[i % 3])
                .toArray());
    assertThat(read(file, "z")).hasSize(40).startsWith(-10 + stored[2] * 8 * 0.01);
  }

  @ParameterizedTest
  @MethodSource("las")
  void aWrongCountOfPointsOrAMissingEndIsRefused(Path file) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Path copy = folder.resolve(file.getFileName());
    int countAt = file.getFileName().toString().startsWith("1.4") ? 247 : 107;
    for (int count : new int[] {0, 30, 50, 700_000_000}) {
      Files.write(copy, FileBytes.littleEndian(whole.clone()).putInt(countAt, count).array());
      assertRefused(copy, "", count < 40 ? "damaged" : "cut short");
    }
    assertRefused(Files.write(copy, Arrays.copyOf(whole, whole.length - 200)), "", "cut short");
  }

  @Test
  void aSweepGivesItsPositions() throws IOException {
    Path kitti =
        Files.write(folder.resolve("000001.bin"), Fixtures.floats(1, -2, 3, 0.25, 4, 5, 6.5, 0));
    assertThat(read(kitti, "")).containsExactly(1, -2, 3, 4, 5, 6.5);
    assertThat(read(kitti, "x,intensity")).containsExactly(1, 0.25, 4, 0);
    Path nuScenes = Files.write(folder.resolve("top.pcd.bin"), Fixtures.floats(1, -2, 3, 17, 31));
    assertThat(read(nuScenes, "")).containsExactly(1, -2, 3);
  }

  @Test
  void otherFilesNamedBinAreNotTakenForSweeps() throws IOException {
    byte[] diskAnn =
        FileBytes.littleEndian(Fixtures.floats(0, 0, 1, 2, 3, 4, 5, 6)).putInt(3).putInt(2).array();
    byte[] threeColumns = Fixtures.floats(1, 2, 3, -4, 5, 6, 7, -8, 9, 1, 2, 3);
    byte[] doubles = FileBytes.littleEndian(new byte[16]).putDouble(Math.PI).putDouble(0.3).array();
    for (byte[] content : List.of(diskAnn, threeColumns, doubles, new byte[20])) {
      assertRefused(Files.write(folder.resolve("a.bin"), content), "", "read as KITTI's");
    }
  }

  /** The answers were computed with laspy, NumPy and SciPy. */
  @ParameterizedTest
  @CsvSource({
    "simple.las, 1065, 77, 49.658515",
    "simple.laz, 1065, 77, 49.658515",
    "samp24-utm.pcd, 7492, 5437, 0.037113",
    "diamond.npy, 6, 1, 0.7071068",
    "diamond.npz, 6, 1, 0.7071068"
  })
  void realFilesGiveTheFirstPointsNeighbour(String name, int size, int nearest, double distance) {
    String data = System.getProperty("nearbench.data", "");
    assumeFalse(data.isEmpty(), "-Dnearbench.data names no folder of real data");
    double[] points = read(Path.of(data, "formats", name), "");
    assertThat(points).hasSize(3 * size);
    IntToDoubleFunction fromFirst =
        row ->
            Math.sqrt(
                IntStream.range(0, 3)
                    .mapToDouble(i -> Math.pow(points[3 * row + i] - points[i], 2))
                    .sum());
    assertThat(
            IntStream.range(1, size)
                .boxed()
                .min(Comparator.comparingDouble(fromFirst::applyAsDouble)))
        .contains(nearest);
    assertThat(fromFirst.applyAsDouble(nearest)).isCloseTo(distance, within(1e-5));
  }
}
