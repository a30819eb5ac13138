package dev.nearbench.io.internal.read;

import dev.nearbench.internal.Heap;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;

/**
 * MNIST's IDX format: two zero bytes, a type, the number of axes, their lengths and the values, all
 * big-endian. The first axis is the rows, and the others are flattened.
 */
final class IdxFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private IdxFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    boolean gzipped = PointFile.suffix(context.file()).equals("gz");
    try (DataInputStream in = gzipped ? gunzip(context.open()) : context.open()) {
      int magic = in.readInt();
      NumberType type = type(magic >> 8);
      int axes = magic & 0xff;
      long rows = Integer.toUnsignedLong(in.readInt());
      double dim = axes == 0 ? 0 : 1;
      for (int axis = 1; axis < axes; axis++) {
        dim *= (double) Integer.toUnsignedLong(in.readInt());
      }
      ReadContext.checkWidth((long) dim);
      long header = (1L + axes) * Integer.BYTES;
      long size =
          gzipped
              ? unpackedSize(context, header + rows * (long) dim * type.bytes())
              : context.size();
      VectorFiles.checkLength(size - header, rows, (long) dim, type);
      Coordinates points = context.choose((long) dim).reserve(rows, type);
      VectorFiles.readRows(in, points, rows, (int) dim, ByteOrder.BIG_ENDIAN, type);
      return points;
    }
  }

  private static NumberType type(int code) {
    return switch (code) {
      case 0x08 -> NumberType.UINT8;
      case 0x09 -> NumberType.INT8;
      case 0x0b -> NumberType.INT16;
      case 0x0c -> NumberType.INT32;
      case 0x0d -> NumberType.FLOAT32;
      case 0x0e -> NumberType.FLOAT64;
      default ->
          throw new IllegalArgumentException(
              "it does not start as an IDX file does; if it is gzipped, end its name with .gz");
    };
  }

  /**
   * Unpacks the file once without keeping it, which checks its length and checksum before memory is
   * taken. Stops one byte past the promised size.
   */
  private static long unpackedSize(ReadContext context, long promised) throws IOException {
    if (promised / FileBytes.MAX_DEFLATE_RATIO > context.size()) {
      throw ReadContext.cutShort();
    }
    Heap.check("its points", (double) promised, "");
    try (DataInputStream in = gunzip(Files.newInputStream(context.file()))) {
      in.skipNBytes(promised);
      return in.read() < 0 ? promised : promised + 1;
    }
  }

  private static DataInputStream gunzip(InputStream in) throws IOException {
    try {
      return new DataInputStream(
          new BufferedInputStream(new GZIPInputStream(in, BUFFER_BYTES), BUFFER_BYTES));
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
