package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results that cannot be written, or are too large to make. */
class OutputFaultsIT {
  private static final String KNN = "knn line.csv --backend cpu-serial";

  @TempDir Path folder;

  @BeforeEach
  void writePoints() throws IOException {
    Files.write(
        folder.resolve("line.csv"),
        IntStream.range(0, 100_000).mapToObj(Integer::toString).toList());
  }

  @Test
  void aSignalWhileWritingLeavesNoDraftAndKeepsTheOldFile() throws Exception {
    Path old = Files.writeString(folder.resolve("o.csv"), "old");
    Process run = Launched.start(folder, Map.of(), KNN + " -k 100 --out o.csv");
    while (run.isAlive() && drafts().isEmpty()) {
      Thread.sleep(5);
    }
    run.destroy();
    assertThat(run.waitFor()).isEqualTo(128 + 15);
    assertThat(drafts()).isEmpty();
    assertThat(old).hasContent("old");
  }

  @ParameterizedTest
  @CsvSource({"ids.npy, distances.npy", "distances.npy, ids.npy"})
  void ifEitherFileFailsTheOtherStaysOldEvenBehindALink(String full, String other)
      throws Exception {
    Files.createSymbolicLink(folder.resolve(full), Path.of("/dev/full"));
    Path old = Files.writeString(folder.resolve("old"), "old");
    Files.createSymbolicLink(folder.resolve(other), old.getFileName());
    Launched run = Launched.in(folder, KNN + " -k 1 --out ids.npy --out-distances distances.npy");
    assertThat(run.err()).contains("cannot write " + full + ": No space left");
    assertThat(run.status()).isEqualTo(1);
    assertThat(old).hasContent("old");
    assertThat(drafts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "knn line.csv -k 50000|queries at a time",
        "radius line.csv -r 1e9 --algorithm brute-force|smaller radius"
      })
  void aResultPastTheLimitIsRefusedAsThatAndNotForItsHeap(String line, String remedy)
      throws Exception {
    Launched run =
        Launched.in(folder, Map.of("JAVA_OPTS", "-Xmx200m"), line + " --backend cpu-parallel");
    assertThat(run.err()).contains(remedy).doesNotContain("-Xmx", "10000000000");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void countingInBatchesNamesABadQueryByItsRow() throws Exception {
    Files.write(folder.resolve("ones.csv"), Collections.nCopies(50_000, "1"));
    Files.write(
        folder.resolve("q.csv"),
        IntStream.range(-3000, 47_000).mapToObj(Integer::toString).toList());
    assertThat(
            Launched.in(folder, "radius ones.csv q.csv -r 0 --metric cosine --backend cpu-serial")
                .err())
        .contains("queries row 3000 is a zero vector");
  }

  @Test
  void aFieldPastTheLimitIsNamedWithItsLine() throws Exception {
    Files.writeString(
        folder.resolve("long.csv"), "x,name\n1,a\n2,\"" + "b".repeat(17 << 20) + "\"\n");
    assertThat(Launched.in(folder, "knn long.csv -k 1").err())
        .contains("long.csv: the row that starts in line 3 has a field of over 16 MiB");
  }

  private List<String> drafts() {
    return Stream.of(folder.toFile().list()).filter(name -> name.endsWith(".partial")).toList();
  }
}
