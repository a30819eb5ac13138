package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.KnnIndex;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.io.PointFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of several times the heap and the device's limit, against ordinary searches of them. */
class LargeFilesIT {
  private static final int SIZE = 450_000;
  private static final int DIM = 96;

  /** With the default collector, since what fits a heap depends on it. */
  private static final Map<String, String> SMALL_HEAP =
      Map.of(
          "JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", "") + " -XX:-UseSerialGC -Xmx56m");

  @TempDir static Path folder;
  private static Points queries;
  private static String expected;

  /** The bytes take 43 MB, and 173 MB as float32. */
  @BeforeAll
  static void writeFiles() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    ByteBuffer bytes = ByteBuffer.allocate(8 + SIZE * DIM).order(ByteOrder.LITTLE_ENDIAN);
    random.nextBytes(bytes.array());
    Files.write(folder.resolve("base.u8bin"), bytes.putInt(SIZE).putInt(DIM).array());
    float[] values = new float[SIZE * DIM];
    for (int at = 0; at < values.length; at++) {
      values[at] = Byte.toUnsignedInt(bytes.get(8 + at));
    }
    Points data = Points.of(values, DIM);
    queries = Points.of(Arrays.copyOfRange(values, 77, 77 + 4 * DIM), DIM);
    PointFiles.write(folder.resolve("base.npy"), data);
    PointFiles.write(folder.resolve("base.fvecs"), data);
    PointFiles.write(folder.resolve("queries.npy"), queries);
    try (Backend backend = Backends.open("cpu-parallel");
        KnnIndex index = backend.bruteForce(data)) {
      PointFiles.write(folder.resolve("expected.csv"), index.search(queries, 5));
    }
    expected = Files.readString(folder.resolve("expected.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "base.npy --backend cpu-parallel",
        "base.u8bin --backend opencl --device-memory 32m",
        "base.fvecs --backend opencl+cpu-serial --device-memory 16m"
      })
  void aLargeFileGivesTheOrdinaryAnswer(String arguments) throws Exception {
    if (arguments.contains("opencl")) {
      ConformanceTests.need("opencl", Backends.status("opencl").usable(), "no OpenCL device");
    }
    assertThat(Launched.in(folder, SMALL_HEAP, "knn " + arguments + " queries.npy -k 5").output())
        .isEqualTo(expected);
  }

  @Test
  void aLargeIndexIsSavedAndOpenedInPlace() throws Exception {
    String search = " queries.npy -k 5 --backend cpu-parallel";
    Launched.in(folder, SMALL_HEAP, "knn base.u8bin" + search + " --save-index base.nbi").output();
    assertThat(Launched.in(folder, SMALL_HEAP, "knn base.nbi" + search).output())
        .isEqualTo(expected);
  }

  @Test
  void float64QueriesGetFloat64sAnswer() throws Exception {
    Files.writeString(folder.resolve("decimal.csv"), "127.3,".repeat(DIM - 1) + "0.1\n");
    for (String line :
        List.of("knn base.npy decimal.csv -k 5", "radius base.npy decimal.csv -r 600")) {
      String ordinary = Launched.in(folder, line + " --backend cpu-parallel").output();
      assertThat(ordinary.lines().count()).isGreaterThan(5);
      assertThat(Launched.in(folder, SMALL_HEAP, line + " --backend cpu-parallel").output())
          .isEqualTo(ordinary);
    }
  }

  /** Each result has about a million entries, which the small heap takes in three parts or more. */
  @ParameterizedTest
  @ValueSource(strings = {"csv", "npy"})
  void aResultThatIsWrittenInPartsIsTheSame(String format) throws Exception {
    Points plane = Generator.UNIFORM.points(20_000, 2, 1, 0);
    PointFiles.write(folder.resolve("plane.npy"), plane);
    Path whole = folder.resolve("whole." + format);
    String flags = " --backend cpu-parallel --out parts." + format;
    try (Backend backend = Backends.open("cpu-parallel");
        SpatialIndex index = backend.kdTree(plane)) {
      PointFiles.write(whole, index.selfJoin(50));
      Launched.in(folder, SMALL_HEAP, "knn plane.npy -k 50" + flags).output();
      assertThat(Files.mismatch(folder.resolve("parts." + format), whole)).isEqualTo(-1);
      PointFiles.write(whole, index.selfWithin(0.03));
      Launched.in(folder, SMALL_HEAP, "radius plane.npy -r 0.03" + flags).output();
      assertThat(Files.mismatch(folder.resolve("parts." + format), whole)).isEqualTo(-1);
    }
  }

  @Test
  void theHarnessChecksAndTimesAFileThatIsLargerThanItsHeap() throws Exception {
    Launched.in(
            folder,
            "bench --data base.npy --query-file queries.npy --backend cpu-serial --quick --heap 64m --out run")
        .output();
    assertThat(Launched.rows(folder))
        .isNotEmpty()
        .allSatisfy(row -> assertThat(row.getField("status")).isIn("ok", "unsteady"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-parallel", "opencl"})
  void aFileThatIsCutShortUnderAnIndexIsNamed(String name) throws IOException {
    ConformanceTests.need("opencl", Backends.status(name).usable(), "no OpenCL device");
    Path file = Files.copy(folder.resolve("base.u8bin"), folder.resolve(name + ".u8bin"));
    try (Backend backend =
        Backends.open(name, BackendOptions.defaults().withMemoryBytes(32 << 20))) {
      try (KnnIndex index = backend.bruteForce(PointFiles.read(file));
          RandomAccessFile cut = new RandomAccessFile(file.toFile(), "rw")) {
        cut.setLength(cut.length() / 2);
        assertThatThrownBy(() -> index.search(queries, 5))
            .hasMessageContaining(file + " was cut short");
      }
      StandardBackend.of(backend)
          .gauges()
          .ifPresent(gauges -> assertThat(gauges.usedBytes()).isZero());
    }
  }

  @Test
  void aBadQueryInALaterPartLeavesNoOutput() throws Exception {
    float[] values = new float[300_000];
    values[values.length - 1] = 1e30f;
    PointFiles.write(folder.resolve("huge.npy"), Points.of(values, 1));
    PointFiles.write(folder.resolve("three.npy"), Points.of(new float[] {1, 2, 3}, 1));
    Launched refused =
        Launched.in(
            folder,
            SMALL_HEAP,
            "knn three.npy huge.npy -k 3 --backend cpu-parallel --save-index never.nbi");
    assertThat(refused.err()).contains("queries row 299999 ");
    assertThat(refused.out()).isEmpty();
    assertThat(folder.resolve("never.nbi")).doesNotExist();
  }

  @Test
  void aSaveThatIsKilledLeavesTheOlderIndex() throws Exception {
    Path older = Files.createDirectory(folder.resolve("killed")).resolve("index.nbi");
    String line = " queries.npy -k 3 --backend cpu-parallel --save-index killed/index.nbi";
    Launched.in(folder, "knn queries.npy" + line).output();
    byte[] before = Files.readAllBytes(older);
    Process saving = Launched.start(folder, SMALL_HEAP, "knn base.u8bin" + line);
    while (saving.isAlive() && older.getParent().toFile().list().length == 1) {
      Thread.sleep(1);
    }
    assertThat(saving.destroyForcibly().waitFor()).isNotZero();
    assertThat(older).hasBinaryContent(before);
  }
}
