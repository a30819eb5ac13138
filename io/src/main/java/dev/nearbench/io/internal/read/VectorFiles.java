package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The little-endian formats of the vector benchmarks. */
final class VectorFiles {
  private VectorFiles() {}

  /** Reads TEXMEX's fvecs, ivecs or bvecs: each row is its dimension and then its values. */
  static Coordinates vecs(ReadContext context, NumberType type) throws IOException {
    try (DataInputStream in = context.open()) {
      in.mark(Integer.BYTES);
      int dim = Integer.reverseBytes(in.readInt());
      in.reset();
      ReadContext.checkWidth(dim);
      ByteBuffer row =
          ByteBuffer.allocate(Integer.BYTES + dim * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
      if (context.size() % row.capacity() != 0) {
        throw new IllegalArgumentException(
            "its "
                + context.size()
                + " bytes are not whole rows of dimension "
                + dim
                + "; it is cut short, or in another format");
      }
      long rows = context.size() / row.capacity();
      Coordinates points = context.choose(dim);
      if (points.readInPlace(context, 0, rows, dim, type, row.order(), true)) {
        return points;
      }
      points.reserve(rows, type);
      for (long number = 0; number < rows; number++) {
        in.readFully(row.array());
        if (row.getInt(0) != dim) {
          throw new IllegalArgumentException(
              "row " + number + " has dimension " + row.getInt(0) + ", but row 0 has " + dim);
        }
        points.put(number, column -> type.get(row, Integer.BYTES + column * type.bytes()));
      }
      return points;
    }
  }

  /** Reads DiskANN's fbin and its kin: the row and column counts, and then the rows. */
  static Coordinates bin(ReadContext context, NumberType type) throws IOException {
    return bin(context, type, false);
  }

  /** Reads big-ann-benchmarks' ground truth, whose ids may be followed by as many distances. */
  static Coordinates truth(ReadContext context) throws IOException {
    return bin(context, NumberType.INT32, true);
  }

  private static Coordinates bin(ReadContext context, NumberType type, boolean mayBeDoubled)
      throws IOException {
    try (DataInputStream in = context.open()) {
      long rows = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
      int dim = Integer.reverseBytes(in.readInt());
      ReadContext.checkWidth(dim);
      long bytes = context.size() - 2 * Integer.BYTES;
      checkLength(
          mayBeDoubled && bytes == 2 * rows * dim * type.bytes() ? bytes / 2 : bytes,
          rows,
          dim,
          type);
      Coordinates points = context.choose(dim);
      if (!points.readInPlace(
          context, 2 * Integer.BYTES, rows, dim, type, ByteOrder.LITTLE_ENDIAN, false)) {
        readRows(in, points.reserve(rows, type), rows, dim, ByteOrder.LITTLE_ENDIAN, type);
      }
      return points;
    }
  }

  /** Refuses a body whose size in bytes is not that of {@code rows} rows. */
  static void checkLength(long bytes, long rows, long dim, NumberType type) {
    double promised = (double) rows * (double) dim * type.bytes();
    if (promised != bytes) {
      throw promised > bytes ? ReadContext.cutShort() : ReadContext.overlong();
    }
  }

  static void readRows(
      DataInputStream in, Coordinates points, long rows, int dim, ByteOrder order, NumberType type)
      throws IOException {
    ByteBuffer row = ByteBuffer.allocate(dim * type.bytes()).order(order);
    for (long number = 0; number < rows; number++) {
      in.readFully(row.array());
      points.put(number, column -> type.get(row, column * type.bytes()));
    }
  }
}
