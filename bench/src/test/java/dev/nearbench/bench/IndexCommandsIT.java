package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.index.IndexType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the commands do with every index of the catalog. */
class IndexCommandsIT {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(
        folder.resolve("p.csv"), "east,north\n5000000.25,1\n5000001.33,2\n5000003.01,4\n");
    Files.writeString(folder.resolve("q.csv"), "North,East\n2,5000000.8\n");
  }

  static Stream<String> indexes() {
    return IndexCatalog.ALL.stream().map(IndexType::name);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void aSavedIndexAnswersAsItDidWithItsOriginAndColumns(String index) throws Exception {
    String built =
        Launched.in(folder, "knn p.csv q.csv -k 3 --save-index p.nbi --algorithm " + index)
            .output();
    assertThat(built).containsPattern("\n0,0,1,0\\.5(3|2999)");
    assertThat(Launched.in(folder, "knn p.nbi q.csv -k 3").output()).isEqualTo(built);
  }

  @Test
  void theInnerProductKeepsItsDigitsAndOnlyBruteForceServesIt() throws Exception {
    Files.writeString(folder.resolve("w.csv"), "east,north\n-1,0\n");
    assertThat(Launched.in(folder, "knn p.csv w.csv -k 3 --metric ip").output())
        .containsSubsequence("0,0,0,-5000000.25", "0,1,1,-5000001.33", "0,2,2,-5000003.01");
    for (String refused : List.of("knn p.csv -k 1 --algorithm kd-tree", "radius p.csv -r 1")) {
      Launched run = Launched.in(folder, refused + " --metric ip");
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains("does not serve the metric ip");
    }
  }

  @Test
  void theRecallThatIsAskedForIsReachedAndPrinted() throws Exception {
    Launched.in(
            folder,
            "data write manifold --n 6000 --dim 24 --out d.npy --queries 1500 --out-queries q.npy")
        .output();
    String search = "knn d.npy q.npy -k 10";
    Launched exact = Launched.in(folder, search + " --recall 0.9");
    assertThat(exact.err()).contains("brute-force on");
    Set<String> truth = pairs(exact.output());
    Launched approximate = Launched.in(folder, search + " --recall 0.9 --algorithm ivf");
    double recall = pairs(approximate.output()).stream().filter(truth::contains).count() / 15_000.0;
    assertThat(recall).isBetween(0.89, 0.95);
    Matcher printed = Pattern.compile("recall (0\\.\\d+)").matcher(approximate.err());
    assertThat(printed.find()).isTrue();
    assertThat(Double.parseDouble(printed.group(1))).isCloseTo(recall, within(0.015));
  }

  /** Returns the query and the id of each row. */
  private static Set<String> pairs(String table) {
    return table
        .lines()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(row -> row[0] + " " + row[2])
        .collect(Collectors.toSet());
  }
}
