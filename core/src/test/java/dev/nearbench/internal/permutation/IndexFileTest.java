package dev.nearbench.internal.permutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.AtomicFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexFileTest {
  private static final Points DATA = Points.of(new float[] {0.5f, -2, 7}, 1);
  private static final PrefixTable TABLE =
      new PrefixTable(Metric.L1, new int[] {2, 0}, 2, new int[] {1, 0, 1, 0, 0, 1});

  @TempDir Path folder;

  /** The bytes are laid out by hand from the manual, so that the format cannot drift. */
  @Test
  void formatOneIsWrittenAndRead() throws IOException {
    byte[] body =
        HexFormat.of()
            .parseHex(
                "4e45415242494458"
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
                    + "0000003f000000c00000e040");
    CRC32C sum = new CRC32C();
    sum.update(body);
    byte[] whole =
        ByteBuffer.allocate(body.length + 4)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(body)
            .putInt((int) sum.getValue())
            .array();
    assertThat(written(TABLE)).hasBinaryContent(whole);
    IndexFile read = IndexFile.read(Files.write(folder.resolve("released"), whole));
    assertThat(read.table()).isEqualTo(TABLE);
    assertThat(read.data().toArray()).isEqualTo(DATA.toArray());
  }

  @Test
  void everyFlippedBitAndEveryOtherLengthIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(written(TABLE));
    for (int bit = 0; bit < 8 * whole.length; bit++) {
      byte[] flipped = whole.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      assertRefused(Files.write(folder.resolve("damaged"), flipped));
    }
    for (int length = 0; length < whole.length + 9; length++) {
      if (length != whole.length) {
        assertRefused(Files.write(folder.resolve("damaged"), Arrays.copyOf(whole, length)));
      }
    }
  }

  @Test
  void prefixesThatWouldLeadASearchOutOfBoundsAreRefused() throws IOException {
    assertRefused(written(new PrefixTable(Metric.L1, new int[] {3, 0}, 1, new int[3])));
    assertRefused(written(new PrefixTable(Metric.L1, new int[] {2, 0}, 1, new int[] {0, 2, 0})));
    assertRefused(written(new PrefixTable(Metric.L1, new int[] {2, 0}, 2, new int[6])));
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = written(TABLE);
    assertThrows(
        IOException.class,
        () ->
            AtomicFiles.write(
                file,
                draft -> {
                  Files.writeString(draft, "half");
                  throw new IOException("disk full");
                }));
    assertThat(IndexFile.read(file).table()).isEqualTo(TABLE);
    assertThat(folder.toFile().list()).hasSize(1);
  }

  private Path written(PrefixTable table) throws IOException {
    Path file = folder.resolve("index.nbi");
    new IndexFile(DATA, table).write(file);
    return file;
  }

  private static void assertRefused(Path file) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IndexFile.read(file))
        .withMessageStartingWith(file.toString());
  }
}
