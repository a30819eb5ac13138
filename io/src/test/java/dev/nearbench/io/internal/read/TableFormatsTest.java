package dev.nearbench.io.internal.read;

import static dev.nearbench.io.internal.read.Fixtures.FOLDER;
import static dev.nearbench.io.internal.read.Fixtures.assertRefused;
import static dev.nearbench.io.internal.read.Fixtures.read;
import static dev.nearbench.io.internal.read.Fixtures.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Parquet, NumPy's records and its archives. */
class TableFormatsTest {
  private static final Path ARRAYS = FOLDER.resolve("arrays");
  private static final List<String> NAMES = List.of("Köln", "007", "", "a,b", "007");

  static List<Path> embeddings() throws IOException {
    return Fixtures.in("parquet").stream()
        .filter(file -> file.getFileName().toString().startsWith("emb-"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("embeddings")
  void aListColumnHoldsThePointsInEveryCodecAndEncoding(Path file) {
    assertThat(read(file, "")).isEqualTo(values(40, 6));
    assertThat(read(file, "EMB")).isEqualTo(values(40, 6));
    assertThat(read(file, "score")).isEqualTo(values(40, 1));
    assertThat(read(file, "emb[1],score")).startsWith(values(1, 2)[1], values(1, 2)[0]).hasSize(80);
    assertThat(Fixtures.labels(file, "", "name"))
        .isEqualTo(
            IntStream.range(0, 40).mapToObj(row -> row == 3 ? "" : "städt " + row % 7).toList());
  }

  @Test
  void decimalsAndIntegersAreNumbersButDatesAndBooleansAreNot() {
    double[] scales = {1, 8, 0x1p43};
    double[] stored = values(300, 3);
    assertThat(read(parquet("types"), ""))
        .isEqualTo(
            IntStream.range(0, stored.length)
                .mapToDouble(i -> stored[i] * scales[i % 3])
                .toArray());
    assertThat(Fixtures.labels(parquet("types"), "", "kept"))
        .isEqualTo(DoubleStream.of(values(300, 1)).mapToObj(x -> Boolean.toString(x > 0)).toList());
  }

  @Test
  void aDataFramesIndexIsLeftOutUnlessItIsChosen() {
    assertThat(read(parquet("indexed"), "")).isEqualTo(values(5, 2));
    assertThat(read(parquet("indexed"), "site")).containsExactly(9, 7, 5, 3, 1);
    assertThat(Fixtures.labels(parquet("indexed"), "", "site"))
        .containsExactly("9", "7", "5", "3", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "parquet/both.parquet|``|--columns emb or --columns x,y",
        "parquet/both.parquet|tokens|row 1 (from 0) has 2 values, not 1",
        "parquet/ragged.parquet|``|row 1 (from 0) has 3 values, not 2",
        "parquet/null-list.parquet|``|row 2 (from 0) has a null or an empty list in column 'emb'",
        "parquet/null.parquet|``|row 1 (from 0) has a null",
        "parquet/types.parquet|day|column 'day' does not hold numbers",
        "parquet/brotli.parquet|``|the compression BROTLI",
        "parquet/sparse.parquet|``|sparse vectors",
        "parquet/geo.parquet|``|GeoParquet",
        "arrays/sites.npy|x,seen|the dtype of 'seen'",
        "arrays/bodies.npy|``|--columns pos or --columns vel",
        "arrays/two.npz|``|--columns a or --columns b",
        "arrays/two.npz|extra|array 'extra'",
        "arrays/posed.npz|``|--columns x,y,z or --columns pose",
        "arrays/posed.npz|x,pose|differ in length"
      })
  void whatIsAmbiguousOrNoPointIsRefusedWithItsCause(
      String file, String columns, String complaint) {
    assertRefused(FOLDER.resolve(file), columns, complaint);
  }

  @ParameterizedTest
  @CsvSource({
    "sites.npy, ''",
    "bodies.npy, pos",
    "mesh.npz, ''",
    "axes.npz, ''",
    "posed.npz, 'x,y,z'",
    "split.npz, ''",
    "two.npz, a"
  })
  void recordsAndArchivesGiveTheirCoordinates(String file, String columns) {
    assertThat(read(ARRAYS.resolve(file), columns)).isEqualTo(values(5, 3));
  }

  @Test
  void anArchivesTestArrayIsItsQueries() throws IOException {
    Path file = ARRAYS.resolve("split.npz");
    assertThat(PointFiles.readQueries(file, PointFiles.read(file)).toDoubleArray())
        .isEqualTo(DoubleStream.of(values(2, 3)).map(value -> -value).toArray());
  }

  @Test
  void aFieldOrAnotherArrayGivesLabels() {
    Path sites = ARRAYS.resolve("sites.npy");
    assertThat(Fixtures.labels(sites, "", "name")).isEqualTo(NAMES);
    assertThat(Fixtures.labels(sites, "", "tag")).containsOnly("ab");
    assertThat(Fixtures.labels(sites, "", "serial")).containsOnly("18446744073709551615");
    assertThat(Fixtures.labels(ARRAYS.resolve("axes.npz"), "", "name")).isEqualTo(NAMES);
    assertThat(Fixtures.labels(ARRAYS.resolve("two.npz"), "b", "name")).isEqualTo(NAMES);
    assertThat(Fixtures.labels(FOLDER.resolve("good-packed.npz"), "", "y"))
        .containsExactly("1", "0", "1");
  }

  @Test
  void aChecksumCatchesAChangedValue(@TempDir Path folder) throws IOException {
    Map<Path, Integer> valueAt = Map.of(FOLDER.resolve("good.npz"), 200, parquet("emb-v2"), 60);
    for (Map.Entry<Path, Integer> file : valueAt.entrySet()) {
      byte[] bytes = Files.readAllBytes(file.getKey());
      bytes[file.getValue()] ^= 1;
      assertRefused(
          Files.write(folder.resolve(file.getKey().getFileName()), bytes), "1", "damaged");
    }
  }

  private static Path parquet(String name) {
    return FOLDER.resolve("parquet").resolve(name + ".parquet");
  }
}
