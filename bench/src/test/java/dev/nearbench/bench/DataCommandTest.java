package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.bench.internal.cli.Nearbench;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated data written for other tools, and read back as a study's data, queries and ground
 * truth.
 */
class DataCommandTest {
  private final StringWriter said = new StringWriter();
  @TempDir Path folder;

  @Test
  void writtenFilesHoldThePointsThatAStudyGenerates() throws IOException {
    for (String format : List.of("npy", "fvecs", "fbin", "csv")) {
      assertThat(
              run(
                  "data write manifold --n 1500 --dim 5 --seed 7 --queries 3 --out @p."
                      + format
                      + " --out-queries @q."
                      + format))
          .as("%s", said)
          .isZero();
      assertThat(PointFiles.read(folder.resolve("p." + format)).toArray())
          .isEqualTo(Generator.MANIFOLD.points(1500, 5, 7, 0).toArray());
      assertThat(PointFiles.read(folder.resolve("q." + format)).toArray())
          .isEqualTo(Generator.MANIFOLD.points(3, 5, 7, 1).toArray());
    }
    assertThat(run("data write manifold --n 5 --dim 5 --out @p.ply")).isEqualTo(2);
  }

  @Test
  void anyPartOfAGeneratedSetIsTheSameAlone() {
    float[] whole = Generator.MANIFOLD.points(3000, 4, 1, 0).toArray();
    assertThat(Generator.MANIFOLD.rows(3000, 4, 1, 0).copy(1000, 1500))
        .isEqualTo(Arrays.copyOfRange(whole, 4000, 10_000));
  }

  /**
   * A hidden unit is standard normal and cut at 0, so its mean square is a half, as is a
   * coordinate's.
   */
  @Test
  void aManifoldHasTheScaleOfItsDefinition() {
    assertThat(
            DoubleStream.of(Generator.MANIFOLD.points(300, 256, 3, 0).toDoubleArray())
                .map(value -> value * value)
                .average()
                .orElseThrow())
        .isCloseTo(0.5, within(0.08));
  }

  @Test
  void groundTruthMustBeThatOfTheDataAndTheMetric() throws IOException {
    run("data write manifold --n 400 --dim 8 --queries 20 --out @p.fbin --out-queries @q.fbin");
    run("knn @p.fbin @q.fbin -k 10 --backend cpu-serial --out @t.ivecs");
    ByteBuffer withDistances =
        ByteBuffer.allocate(8 + 2 * 4 * 200).order(ByteOrder.LITTLE_ENDIAN).putInt(20).putInt(10);
    DoubleStream.of(PointFiles.read(folder.resolve("t.ivecs")).toDoubleArray())
        .forEach(id -> withDistances.putInt((int) id));
    Files.write(folder.resolve("t.ibin"), withDistances.array());
    String plan =
        "bench --dry-run --backend cpu-serial --data @p.fbin --query-file @q.fbin --truth ";
    assertThat(run(plan + "@t.ivecs")).as("%s", said).isZero();
    assertThat(run(plan + "@t.ibin")).as("%s", said).isZero();
    assertThat(said.toString()).contains("n=400 queries=20");
    assertThat(run(plan + "@t.ivecs --metric ip")).isEqualTo(2);
    assertThat(said.toString()).contains("does not hold the nearest points in ip");
    assertThat(run(plan + "@q.fbin")).isEqualTo(2);
    assertThat(run("bench --dry-run --data @p.fbin --truth @t.ivecs")).isEqualTo(2);
    assertThat(said.toString()).contains("give --query-file");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no /dev/null")
  void aStudyTakesOnlyFilesThatEveryForkCanRead() {
    run("data write uniform --n 50 --dim 2 --out @p.csv");
    for (String files : List.of("/dev/null", "@p.csv --query-file /dev/null")) {
      assertThat(run("bench --dry-run --data " + files)).isEqualTo(2);
      assertThat(said.toString()).contains("/dev/null is not a regular file");
    }
  }

  @Test
  void theStandardSetsAreListedAndMisspeltOnesNamed() {
    assertThat(run("data list")).isZero();
    assertThat(said.toString()).containsPattern("glove-25-angular +1,183,514 +25 ");
    assertThat(run("data get sift-128-euclidian")).isEqualTo(2);
    assertThat(said.toString()).contains("sift-128-euclidean");
  }

  /** An @ stands for the test's folder. */
  private int run(String line) {
    said.getBuffer().setLength(0);
    PrintWriter both = new PrintWriter(said, true);
    return Nearbench.run(
        both,
        both,
        Stream.of(line.split(" "))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new));
  }
}
