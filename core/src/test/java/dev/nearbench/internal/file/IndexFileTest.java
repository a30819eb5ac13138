package dev.nearbench.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.Metric;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowMetadata;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bytes are laid out by hand from the manual, so that no format can drift. */
class IndexFileTest {
  private static final float[] ROWS = {0.5f, -2, 7};
  private static final String ROW_BYTES = "0000003f000000c00000e040";
  private static final String MAGIC = "4e45415242494458";

  @TempDir Path folder;

  @Test
  void formatOneIsRead() throws IOException {
    IndexFile read = IndexFile.read(Files.write(folder.resolve("released"), formatOne()));
    assertThat(read.recipe().index()).isEqualTo("permutation");
    assertThat(read.metric()).isEqualTo(Metric.L1);
    assertThat(read.points().toArray()).isEqualTo(ROWS);
    assertThat(read.arrays().get(IndexFile.PIVOTS)).containsExactly(2, 0);
    assertThat(read.arrays().get(IndexFile.PREFIXES)).containsExactly(1, 0, 1, 0, 0, 1);
  }

  @Test
  void formatTwoIsWrittenAndRead() throws IOException {
    IndexFile content =
        new IndexFile(
            new IndexRecipe("r-tree", Map.of("capacity", "4")),
            Metric.L1,
            new RowMetadata(List.of("x"), new int[0], List.of()),
            new HeapRows(ROWS, 1, true),
            Map.of("long", new int[] {-1}, "short", new int[] {65_535, 2}));
    Path file = folder.resolve("index.nbi");
    content.write(file);
    assertThat(file).hasBinaryContent(formatTwo());

    IndexFile read = IndexFile.read(file);
    assertThat(read).usingRecursiveComparison().isEqualTo(content);
  }

  @Test
  void everyFlippedBitAndEveryOtherLengthIsRefused() throws IOException {
    for (byte[] whole : List.of(formatOne(), formatTwo())) {
      for (int bit = 0; bit < 8 * whole.length; bit++) {
        byte[] flipped = whole.clone();
        flipped[bit / 8] ^= (byte) (1 << (bit % 8));
        assertRefused(flipped);
      }
      for (int length = 0; length < whole.length + 9; length++) {
        if (length != whole.length) {
          assertRefused(Arrays.copyOf(whole, length));
        }
      }
    }
  }

  private static byte[] formatOne() {
    return withChecksum(
        new byte[0],
        MAGIC
            + "01000000"
            + "03000000"
            + "01000000"
            + "02000000"
            + "02000000"
            + "00".repeat(8)
            + "6c31"
            + "00".repeat(62)
            + "0200000000000000"
            + "010000000100000000000100"
            + ROW_BYTES);
  }

  private static byte[] formatTwo() {
    String settings = "dim=1\nindex=r-tree\nmetric=l1\nparam.capacity=4\nprepared=true\n";
    byte[] file = HexFormat.of().parseHex(MAGIC + "02000000");
    file = withSection(file, "settings", 1, settings.length(), hex(settings));
    file = withSection(file, "names", 1, 2, hex("x\n"));
    file = withSection(file, "file-rows", 2, 0, "");
    file = withSection(file, "labels", 1, 0, "");
    file = withSection(file, "rows", 4, 3, ROW_BYTES);
    file = withSection(file, "long", 3, 1, "ffffffff");
    file = withSection(file, "short", 2, 2, "ffff0200");
    return withSection(file, "end", 1, 0, "");
  }

  private static byte[] withSection(
      byte[] before, String name, int type, int length, String content) {
    return withChecksum(
        before,
        hex(name)
            + "00".repeat(20 - name.length())
            + "%02x000000%02x00000000000000".formatted(type, length)
            + content);
  }

  private static byte[] withChecksum(byte[] before, String hex) {
    ByteBuffer bytes =
        ByteBuffer.allocate(before.length + hex.length() / 2 + 4)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(before)
            .put(HexFormat.of().parseHex(hex));
    CRC32C sum = new CRC32C();
    sum.update(bytes.array(), 0, bytes.position());
    return bytes.putInt((int) sum.getValue()).array();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(StandardCharsets.US_ASCII));
  }

  private void assertRefused(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("damaged"), content);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IndexFile.read(file))
        .withMessageStartingWith(file.toString());
  }
}
