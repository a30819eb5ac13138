package dev.nearbench.io.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.ning.compress.lzf.LZFEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The binary files that {@code write.py} wrote, and those that are simple enough to write here. */
final class Fixtures {
  static final Path FOLDER = Path.of("src/test/resources/formats");

  private Fixtures() {}

  /** The same numbers as {@code values} in {@code write.py}. */
  static double[] values(int rows, int dim) {
    double[] values = new double[rows * dim];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < dim; column++) {
        values[row * dim + column] =
            (row * row * 31 + row * column * 17 + column * 101) % 1009 / 8.0 - 50;
      }
    }
    return values;
  }

  static List<Path> in(String folder) throws IOException {
    try (Stream<Path> files = Files.list(FOLDER.resolve(folder))) {
      return files.sorted().toList();
    }
  }

  static double[] read(Path file, String columns) {
    return PointFile.read(file, new Columns(columns)).points().toDoubleArray();
  }

  static List<String> labels(Path file, String columns, String label) {
    return PointFile.read(file, new Columns(columns).withLabel(label)).labels();
  }

  static void assertRefused(Path file, String columns, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(file, columns))
        .withMessageStartingWith(file.toString())
        .withMessageContaining(complaint);
  }

  static byte[] floats(double... values) {
    ByteBuffer bytes = FileBytes.littleEndian(new byte[values.length * Float.BYTES]);
    DoubleStream.of(values).forEach(value -> bytes.putFloat((float) value));
    return bytes.array();
  }

  /**
   * An organised cloud of 2 by 2 pixels, of which the first saw nothing. Each has a pair of floats
   * too.
   */
  static byte[] organisedPcd(String encoding) {
    double nan = Double.NaN;
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(
        ("VERSION 0.7\nFIELDS x y pair z\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 2 1\nWIDTH 2\nHEIGHT 2\nPOINTS 4\nDATA "
                + encoding
                + "\n")
            .getBytes(UTF_8));
    switch (encoding) {
      case "ascii" ->
          file.writeBytes(
              "nan nan 0 0 nan\n0 0 1 2 1\n0.125 0 3 4 1\n0.5 0 5 6 1\n".getBytes(UTF_8));
      case "binary" ->
          file.writeBytes(
              floats(nan, nan, 0, 0, nan, 0, 0, 1, 2, 1, 0.125, 0, 3, 4, 1, 0.5, 0, 5, 6, 1));
      default -> {
        byte[] fields =
            floats(nan, 0, 0.125, 0.5, nan, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, nan, 1, 1, 1);
        byte[] chunk = LZFEncoder.safeEncode(fields);
        int chunkHeader = 7;
        int packed = chunk.length - chunkHeader;
        file.writeBytes(
            FileBytes.littleEndian(new byte[8]).putInt(packed).putInt(fields.length).array());
        file.write(chunk, chunkHeader, packed);
      }
    }
    return file.toByteArray();
  }
}
