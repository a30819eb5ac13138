package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT {
  @TempDir Path folder;

  @BeforeEach
  void writePoints() throws IOException {
    Files.writeString(folder.resolve("p.csv"), "x,y\n0,0\n0,0\n3,4\n");
  }

  @Test
  void knnJoinsAFileWithItself() throws Exception {
    assertThat(Launched.in(folder, "knn p.csv -k 1").output())
        .isEqualTo("query,rank,id,distance\n0,0,1,0.0\n1,0,0,0.0\n2,0,0,5.0\n");
    assertThat(Launched.in(folder, "knn p.csv -k 1 --metric l1 --out o.csv").output()).isEmpty();
    assertThat(folder.resolve("o.csv")).content().endsWith("2,0,0,7.0\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " --algorithm kd-tree", " --algorithm kd-tree-radius", " --param capacity=2"})
  void radiusIncludesItsBoundaryAndLeavesOutOnlyThePointItself(String method) throws Exception {
    assertThat(Launched.in(folder, "radius p.csv -r 5" + method).output())
        .isEqualTo("query,id,distance\n0,1,0.0\n0,2,5.0\n1,0,0.0\n1,2,5.0\n2,0,5.0\n2,1,5.0\n");
  }

  @Test
  void numPyReadsTheBinaryResults() throws Exception {
    String python = System.getenv("NEARBENCH_PYTHON");
    ConformanceTests.need("python", python != null, "NEARBENCH_PYTHON names no Python with NumPy");
    for (String line :
        List.of(
            "knn p.csv -k 2 --out i.npy --out-distances d.npy",
            "radius p.csv -r 1 --out r.ivecs",
            "radius p.csv -r 1 --out r.npy")) {
      Launched.in(folder, line + " --backend cpu-serial").output();
    }
    String script =
        "from numpy import *; print(*(a.tolist() for a in [load('i.npy'), load('d.npy')[2], fromfile('r.ivecs', '<i4'), load('r.npy')['id']]))";
    assertThat(
            new ProcessBuilder(python, "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start()
                .getInputStream())
        .hasContent("[[1, 2], [0, 2], [0, 1]] [5.0, 5.0] [1, 1, 1, 0, 0] [1, 0]");
  }

  @Test
  void theDefaultAlgorithmSuitsTheShapeAndTheParameters() throws Exception {
    Files.write(
        folder.resolve("many.csv"), IntStream.range(0, 2000).mapToObj(i -> i + ".5,7").toList());
    assertThat(Launched.in(folder, "knn p.csv -k 1").err()).contains("brute-force on");
    assertThat(Launched.in(folder, "knn many.csv -k 1").err()).contains("kd-tree on");
    assertThat(Launched.in(folder, "knn many.csv -k 1 --param tensor-cores=false").err())
        .contains("brute-force on");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "knn p.csv -k 3|k is 3",
        "knn none.csv -k 1|none.csv does not exist",
        "knn p.csv -k 1 --out p.csv|overwrite",
        "knn p.csv -k 1 --backend gpu|unknown backend",
        "bench --n 5 --k 10|k is 10",
        "bench --data clusers|'clusters'",
        "bench --quick --out .|other files",
        "bnech|'bench'",
        "radius p.csv -r -1|-r is '-1'",
        "knn p.csv -k 1 --algorithm kdtree|'kd-tree'",
        "knn p.csv -k 1 --param capacity=1|capacity is 1",
        "knn p.csv -k 1 --columns x --algorithm shifted-sort|use kd-tree",
        "bench --algorithm r-tree --dim 20|use brute-force",
        "report .|run.json"
      })
  void badInputGetsOneMessage(String line, String complaint) throws Exception {
    Launched run = Launched.in(folder, line);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines().filter(text -> text.startsWith("nearbench: ")))
        .singleElement()
        .asString()
        .contains(complaint);
    assertThat(run.err()).doesNotContain("\tat ");
  }

  @Test
  void columnsInAnotherOrderAreMatchedByName() throws Exception {
    Files.writeString(folder.resolve("q.csv"), "y,x\n4,3\n");
    assertThat(Launched.in(folder, "knn p.csv q.csv -k 1 --columns 1,2").err())
        .contains("different orders");
    assertThat(Launched.in(folder, "knn p.csv q.csv -k 1").output()).endsWith("0,0,2,0.0\n");
  }

  @Test
  void withNoOpenClDriverTheCpuWorksAndTheFixIsGiven() throws Exception {
    Map<String, String> none =
        Map.of(
            "OCL_ICD_VENDORS",
            Files.createDirectory(folder.resolve("vendors")).toString(),
            "OCL_ICD_FILENAMES",
            "");
    assertThat(Launched.in(folder, none, "devices").output())
        .containsPattern("opencl +not usable: .*\n +fix: ")
        .containsPattern("cpu-serial +usable");
    assertThat(Launched.in(folder, none, "knn p.csv -k 1").output()).hasLineCount(4);
    Launched named = Launched.in(folder, none, "knn p.csv -k 1 --backend opencl");
    assertThat(named.status()).isEqualTo(1);
    assertThat(named.err()).contains("Fix:").doesNotContain("\tat ");
  }

  @Test
  void halfUnpackedNativeLibrariesAreReplaced() throws Exception {
    Path temp = Files.createDirectory(folder.resolve("temp"));
    Map<String, String> own = Map.of("JAVA_OPTS", "-Djava.io.tmpdir=temp");
    String devices = Launched.in(folder, own, "devices").output();
    File[] libraries = temp.toFile().listFiles(File::isFile);
    assertThat(libraries).isNotEmpty();
    for (File library : libraries) {
      try (RandomAccessFile file = new RandomAccessFile(library, "rw")) {
        file.setLength(file.length() / 4);
      }
    }
    assertThat(Launched.in(folder, own, "devices").output())
        .hasLineCount((int) devices.lines().count());
  }

  @Test
  void verifyRunsFromThePackagedJars() throws Exception {
    assertThat(Launched.in(folder, "verify --backend cpu-serial --only cancellation").output())
        .containsPattern("cpu-serial: (\\d+) of \\1 cases passed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "devices",
        "algorithms",
        "verify",
        "bench",
        "reproduce",
        "report",
        "compare",
        "cluster",
        "knn",
        "radius"
      })
  void helpHasExamples(String command) throws Exception {
    assertThat(Launched.in(folder, command + " --help").output())
        .contains("Examples:\n  nearbench " + command);
  }
}
