package dev.nearbench.internal.file;

import dev.nearbench.internal.HeapCopies;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Moves arrays to or from a file, little-endian, and keeps the CRC-32C of all that has passed. */
final class ChecksumChannel {
  private final FileChannel channel;
  private final CRC32C sum = new CRC32C();
  private final ByteBuffer bytes = buffer(1 << 20);

  ChecksumChannel(FileChannel channel) {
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

  void write(byte[] data) throws IOException {
    write(data.length, 1, (to, first, count) -> to.put(data, first, count));
  }

  ByteBuffer read(int length) throws IOException {
    ByteBuffer data = buffer(length);
    read(length, 1, (from, first, count) -> data.put(from));
    return data.rewind();
  }

  void read(int elements, int width, HeapCopies.Copy drain) throws IOException {
    for (int first = 0, count; first < elements; first += count) {
      count = Math.min(bytes.capacity() / width, elements - first);
      bytes.clear().limit(count * width);
      while (bytes.hasRemaining()) {
        if (channel.read(bytes) < 0) {
          throw wrongLength();
        }
      }
      sum.update(bytes.rewind());
      drain.copy(bytes.rewind(), first, count);
    }
  }

  static ByteBuffer buffer(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  static IllegalArgumentException wrongLength() {
    return new IllegalArgumentException("its length is not what its headers say");
  }

  /** Passes over some bytes, which count towards the checksum. */
  void skip(long length) throws IOException {
    for (long left = length; left > 0; left -= bytes.capacity()) {
      read((int) Math.min(left, bytes.capacity()), 1, (from, first, count) -> {});
    }
  }

  long position() throws IOException {
    return channel.position();
  }

  long remaining() throws IOException {
    return channel.size() - channel.position();
  }

  void writeChecksum() throws IOException {
    write(buffer(Integer.BYTES).putInt((int) sum.getValue()).array());
  }

  /** Reads a checksum, which must be that of all bytes before it. */
  void verifyChecksum() throws IOException {
    int expected = (int) sum.getValue();
    if (read(Integer.BYTES).getInt() != expected) {
      throw new IllegalArgumentException("its checksum does not match");
    }
  }

  void verifyEnd() throws IOException {
    if (remaining() != 0) {
      throw wrongLength();
    }
  }
}
