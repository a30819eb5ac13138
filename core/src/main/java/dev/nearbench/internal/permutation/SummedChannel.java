package dev.nearbench.internal.permutation;

import dev.nearbench.internal.HeapCopies;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Moves arrays to or from a file, little-endian, and keeps the CRC-32C of all that has passed. */
final class SummedChannel {
  private final FileChannel channel;
  private final CRC32C sum = new CRC32C();
  private final ByteBuffer bytes = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);

  SummedChannel(FileChannel channel) {
    this.channel = channel;
  }

  void write(int elements, int width, HeapCopies.Copy fill) throws IOException {
    for (int first = 0, count; first < elements; first += count) {
      count = Math.min(bytes.capacity() / width, elements - first);
      fill.copy(bytes.clear().limit(count * width), first, count);
      sum.update(bytes.rewind());
      bytes.rewind();
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    }
  }

  void read(int elements, int width, HeapCopies.Copy drain) throws IOException {
    for (int first = 0, count; first < elements; first += count) {
      count = Math.min(bytes.capacity() / width, elements - first);
      bytes.clear().limit(count * width);
      while (bytes.hasRemaining()) {
        if (channel.read(bytes) < 0) {
          throw new EOFException("the file shrank while it was read");
        }
      }
      sum.update(bytes.rewind());
      drain.copy(bytes.rewind(), first, count);
    }
  }

  void writeSum() throws IOException {
    write(1, Integer.BYTES, (to, first, count) -> to.putInt((int) sum.getValue()));
  }

  boolean readsOwnSum() throws IOException {
    int expected = (int) sum.getValue();
    read(1, Integer.BYTES, (from, first, count) -> {});
    return bytes.getInt(0) == expected;
  }
}
