package dev.nearbench.bench.internal.rival;

import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.internal.HeapCopies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Files of bare little-endian int, long or float values, by which arrays reach a program and
 * return.
 */
final class ArrayFiles {
  private static final int CHUNK_VALUES = 1 << 16;

  private ArrayFiles() {}

  static void write(Path file, Object array) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(CHUNK_VALUES * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int first = 0, count; first < Array.getLength(array); first += count) {
        count = Math.min(CHUNK_VALUES, Array.getLength(array) - first);
        HeapCopies.from(array, 0).copy(bytes, first, count);
        out.write(bytes.array(), 0, count * HeapCopies.width(array));
      }
    }
  }

  /** Fills an array from a file of just its length. */
  static void read(Path file, Object array) throws IOException {
    long expected = (long) Array.getLength(array) * HeapCopies.width(array);
    long size = Files.exists(file) ? Files.size(file) : 0;
    Expect.that(size == expected, "an output file of " + expected + " bytes, not " + size);
    try (InputStream in = Files.newInputStream(file)) {
      for (int first = 0, count; first < Array.getLength(array); first += count) {
        count = Math.min(CHUNK_VALUES, Array.getLength(array) - first);
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(count * HeapCopies.width(array)));
        HeapCopies.into(array, 0).copy(bytes.order(ByteOrder.LITTLE_ENDIAN), first, count);
      }
    }
  }
}
