package dev.nearbench.io.internal.read;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Reads ranges of a file whose offsets and lengths come from the file itself, and may be wrong. */
final class FileBytes implements Closeable {
  /** Deflate cannot shrink data by more than this factor. */
  static final int MAX_DEFLATE_RATIO = 1032;

  private final RandomAccessFile file;
  private final long size;

  FileBytes(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "r");
    size = file.length();
  }

  long size() {
    return size;
  }

  /** Returns a range as a little-endian buffer. No memory is taken for one outside the file. */
  ByteBuffer read(long start, long length) throws IOException {
    if (start < 0 || length < 0 || length > size - start) {
      throw new EOFException();
    }
    byte[] bytes = allocate(length);
    file.seek(start);
    file.readFully(bytes);
    return littleEndian(bytes);
  }

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns a stream over the rest of a buffer. */
  static ByteArrayInputStream stream(ByteBuffer bytes) {
    return new ByteArrayInputStream(
        bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  /** Returns room for one block of a file, or refuses a block that Java cannot hold. */
  static byte[] allocate(long length) {
    if (length > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException("it has a block of over 2 GiB; save it in smaller parts");
    }
    Heap.check("its buffers", 2.0 * (double) length, "");
    return new byte[(int) length];
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
