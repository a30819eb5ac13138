package dev.nearbench.io.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Points;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlyFileTest {
  /**
   * An element with a list comes first, and the coordinates are of three types and out of order.
   */
  private static final String HEADER =
      """
      ply
      format %s 1.0
      comment for a test
      element camera 1
      property list uchar short lens
      element vertex 2
      property uchar red
      property double z
      property float x
      property short y
      element face 9
      property list uchar int vertex_indices
      end_header
      """;

  static final String TEXT = HEADER.formatted("ascii") + "2 7 7\n200 3 1 -2\n0 6e0 4.5 5 \n";

  @TempDir Path folder;

  @Test
  void everyEncodingGivesTheSamePoints() throws IOException {
    for (byte[] file :
        List.of(
            TEXT.getBytes(UTF_8),
            ("\uFEFF" + TEXT.replace("\n", "\r\n")).getBytes(UTF_8),
            binary("binary_little_endian", ByteOrder.LITTLE_ENDIAN),
            binary("binary_big_endian", ByteOrder.BIG_ENDIAN))) {
      assertThat(read(file, "").toArray()).containsExactly(1, -2, 3, 4.5f, 5, 6);
      assertThat(read(file, "red,3").toArray()).containsExactly(200, 1, 0, 4.5f);
    }
  }

  @Test
  void namesMayBeCapitalsButRowsMayNotOutrunTheHeader() throws IOException {
    assertThat(read(TEXT.replace("double z", "double Z").getBytes(UTF_8), "").dim()).isEqualTo(3);
    assertThatThrownBy(
            () -> read((TEXT.replace("face 9", "face 0") + "1 1 1 1\n").getBytes(UTF_8), ""))
        .hasMessageContaining("more than its header");
  }

  @ParameterizedTest
  @CsvSource({
    "vertex 2, vertex 3, cut short",
    "vertex 2, vertex 2000000000, cut short",
    "vertex 2, vertex -1, faulty line",
    "element vertex, element point, no 'element vertex'",
    "double z, quad z, unknown type",
    "ascii, text, unknown PLY format",
    "4.5, nan, 'row 1 (from 0), column 3 is NaN'",
    "4.5 5, 4.5, vertex 1 has fewer",
    "4.5 5, 4.5 5 5, vertex 1 has more",
    "4.5, '4,5', not a number",
    "4.5, 4f, not a number"
  })
  void aFaultIsNamed(String good, String bad, String complaint) {
    assertThatThrownBy(() -> read(TEXT.replace(good, bad).getBytes(UTF_8), ""))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("scan.ply")
        .hasMessageContaining(complaint);
  }

  static byte[] binary(String format, ByteOrder order) {
    ByteBuffer bytes =
        ByteBuffer.allocate(1000).order(order).put(HEADER.formatted(format).getBytes(UTF_8));
    bytes.put((byte) 2).putShort((short) 7).putShort((short) 7);
    bytes.put((byte) 200).putDouble(3).putFloat(1).putShort((short) -2);
    bytes.put((byte) 0).putDouble(6).putFloat(4.5f).putShort((short) 5);
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private Points read(byte[] content, String columns) throws IOException {
    return PointFile.read(Files.write(folder.resolve("scan.ply"), content), new Columns(columns))
        .points();
  }
}
