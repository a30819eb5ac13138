package dev.nearbench.io.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that NumPy and h5py wrote, point clouds, and all of them damaged. */
class FormatsTest {
  private static final Path FOLDER = Fixtures.FOLDER;

  /** Enough for the names of the most columns that a header may state. */
  private static final long MAX_ALLOCATED_BYTES = 128 << 20;

  private static final float[] POINTS = {0, 1, 4, 9, 16, 2, 13, 3, 18, 12, 8, 6};
  private static final String PCD =
      "# .PCD v0.7\nVERSION 0.7\nFIELDS x y z _ rgb\nSIZE 4 4 8 1 4\nTYPE F F F U U\nCOUNT 1 1 1 2 1\nWIDTH 2\nHEIGHT 1\nPOINTS 2\nDATA ";

  @TempDir Path folder;

  static List<Path> good() throws IOException {
    return named("good");
  }

  static List<Path> bad() throws IOException {
    return named("bad");
  }

  @ParameterizedTest
  @MethodSource("good")
  void everyFormatGivesTheSamePointsAndNoneIsReadInPart(Path file) throws IOException {
    assertThat(read(file, "").toArray()).isEqualTo(POINTS);
    assertThat(read(file, "4,2").toArray()).containsExactly(9, 1, 3, 2, 6, 12);
    byte[] whole = Files.readAllBytes(file);
    Path cut =
        Files.write(folder.resolve(file.getFileName()), Arrays.copyOf(whole, whole.length / 2 + 1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(cut, ""))
        .withMessageStartingWith(cut.toString());
  }

  @ParameterizedTest
  @MethodSource("bad")
  void arraysThatAreNotOfRealNumbersAreRefused(Path file) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(file, ""))
        .withMessageContaining("dtype");
  }

  @Test
  void pcdIsReadAsTextAndAsBinary() throws IOException {
    assertThat(read(write("a.pcd", pcdText()), "").toArray()).containsExactly(1, 2, 3, 4, 5, 6.5f);
    assertThat(read(write("b.pcd", pcdBinary()), "").toArray())
        .containsExactly(1, 2, 3, 4, 5, 6.5f);
  }

  @Test
  void aBenchmarkFileBringsItsQueriesMetricAndTruth() {
    Dataset own = load(FOLDER.resolve("good.hdf5"), Optional.empty());
    assertThat(own.metric()).isEqualTo(Metric.COSINE);
    assertThat(own.queries().orElseThrow().toArray()).startsWith(180, 120);
    assertThat(own.truth().orElseThrow().ids()).containsExactly(2, 0);
    assertThat(load(FOLDER.resolve("good.hdf5"), Optional.of(Metric.L1)).truth()).isEmpty();
  }

  @Test
  void decimalTextKeepsItsDigitsAndQueriesAreMatchedByName() throws IOException {
    Path data = write("d.csv", "x,y\n5000000.01,7\n5000000.04,7\n".getBytes(UTF_8));
    Path queries = write("q.csv", "Y,X\n7,5000000.03\n".getBytes(UTF_8));
    Dataset read =
        Dataset.load(data, Optional.of(queries), new Columns(""), Optional.empty(), note -> {});
    assertThat(read.data().points().toDoubleArray()).containsExactly(5000000.01, 7, 5000000.04, 7);
    assertThat(read.queries().orElseThrow().toDoubleArray()).containsExactly(5000000.03, 7);
  }

  /** {@code -Dnearbench.fuzz} sets the rounds for a longer hunt. */
  @Test
  void aMutatedFileIsReadOrRefusedByName() throws IOException {
    Map<String, byte[]> seeds = new TreeMap<>();
    for (Path file : good()) {
      seeds.put(file.getFileName().toString(), Files.readAllBytes(file));
    }
    seeds.keySet().removeIf(name -> name.matches(".*(-[iu]\\d.npy|h5|hdf5)"));
    for (String kind : List.of("arrays", "parquet", "las")) {
      for (Path file : Fixtures.in(kind)) {
        seeds.put(file.getFileName().toString(), Files.readAllBytes(file));
      }
    }
    seeds.put("a.bin", Fixtures.floats(1, -2, 3, 0.25, 4, 5, 6.5, 0));
    seeds.put("c.pcd", Fixtures.organisedPcd("binary_compressed"));
    seeds.put("a.pcd", pcdText());
    seeds.put("b.pcd", pcdBinary());
    seeds.put("a.ply", PlyFileTest.TEXT.getBytes(UTF_8));
    seeds.put("b.ply", PlyFileTest.binary("binary_big_endian", ByteOrder.BIG_ENDIAN));
    seeds.put("a.csv", "A title\nname;x;y\n# note\n\"a;b\";1,5;2\n\nc;3e1;-4\n".getBytes(UTF_8));
    seeds.put("a.xyz", "2\n1 2 3\n4.5 5 6\n".getBytes(UTF_8));
    SplittableRandom random = new SplittableRandom(71);
    for (int round = 0; round < Integer.getInteger("nearbench.fuzz", 150); round++) {
      for (Map.Entry<String, byte[]> seed : seeds.entrySet()) {
        byte[] mutant =
            round % 2 == 0 ? mutate(seed.getValue(), random) : overwrite(seed.getValue(), random);
        Columns columns = new Columns(round % 5 == 0 ? "2" : "");
        assertReadOrRefused(
            seed.getKey(), mutant, round % 7 == 0 ? columns.withLabel("name") : columns);
      }
    }
  }

  private void assertReadOrRefused(String name, byte[] mutant, Columns columns) throws IOException {
    Path file = write(name, mutant);
    Supplier<String> description = () -> name + " " + HexFormat.of().formatHex(mutant);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
    try {
      assertThat(DoubleStream.of(PointFile.read(file, columns).points().toDoubleArray()))
          .allMatch(Double::isFinite);
    } catch (RuntimeException e) {
      assertThat(e)
          .as(description)
          .isExactlyInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith(file.toString());
      assertThat(e.getCause()).isNotInstanceOf(NumberFormatException.class);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - allocatedBefore)
        .as(description)
        .isLessThan(MAX_ALLOCATED_BYTES);
  }

  /** Changes bytes in place, so that the offsets in a binary file still lead to the damage. */
  private static byte[] overwrite(byte[] seed, SplittableRandom random) {
    byte[] mutant = seed.clone();
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(mutant.length);
      int value =
          random.nextBoolean() ? random.nextInt(256) : new int[] {0, 0x7f, 0xff}[random.nextInt(3)];
      Arrays.fill(mutant, at, Math.min(mutant.length, at + 1 + random.nextInt(4)), (byte) value);
    }
    return mutant;
  }

  private static byte[] mutate(byte[] seed, SplittableRandom random) {
    List<String> pieces =
        List.of(
            "",
            "0",
            "9999999999",
            "-1",
            "\n",
            "\"",
            " ",
            ",",
            ";",
            "#",
            "\0",
            "\u00ff\u00ff\u00ff\u007f",
            "e",
            "(",
            "list uchar ");
    StringBuilder text = new StringBuilder(new String(seed, StandardCharsets.ISO_8859_1));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      String piece =
          random.nextBoolean()
              ? pieces.get(random.nextInt(pieces.size()))
              : Character.toString(random.nextInt(256));
      text.replace(
          at,
          at + new int[] {0, 1, piece.length(), piece.length(), 1000}[random.nextInt(5)],
          piece);
    }
    return text.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static byte[] pcdText() {
    return (PCD + "ascii\n1 2 3 0 0 255\n4 5 6.5 0 0 7\n").getBytes(UTF_8);
  }

  private static byte[] pcdBinary() {
    ByteBuffer bytes =
        ByteBuffer.allocate(300)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put((PCD + "binary\n").getBytes(UTF_8));
    bytes.putFloat(1).putFloat(2).putDouble(3).putShort((short) 0).putInt(255);
    return bytes.putFloat(4).putFloat(5).putDouble(6.5).putShort((short) 0).putInt(7).array();
  }

  private Path write(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content);
  }

  private static Dataset load(Path file, Optional<Metric> metric) {
    return Dataset.load(file, Optional.empty(), new Columns(""), metric, note -> {});
  }

  private static Points read(Path file, String columns) {
    return PointFile.read(file, new Columns(columns)).points();
  }

  private static List<Path> named(String start) throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(start))
          .sorted()
          .toList();
    }
  }
}
