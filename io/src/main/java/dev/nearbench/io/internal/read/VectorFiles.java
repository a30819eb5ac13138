package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The little-endian formats of the vector benchmarks. */
final class VectorFiles {
  private VectorFiles() {}

  /** TEXMEX's: each row is its dimension and then its values. */
  static Coordinates vecs(ReadContext reading, NumberType type) throws IOException {
    try (DataInputStream in = reading.open()) {
      in.mark(Integer.BYTES);
      int dim = Integer.reverseBytes(in.readInt());
      in.reset();
      Coordinates points = reading.choose(dim);
      ByteBuffer row =
          ByteBuffer.allocate(Integer.BYTES + dim * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
      if (reading.size() % row.capacity() != 0) {
        throw new IllegalArgumentException(
            "its "
                + reading.size()
                + " bytes are not whole rows of dimension "
                + dim
                + "; it is cut short, or in another format");
      }
      long rows = reading.size() / row.capacity();
      points.expect(rows);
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

  /** DiskANN's: the numbers of rows and of columns, and then the rows. */
  static Coordinates bin(ReadContext reading, NumberType type) throws IOException {
    try (DataInputStream in = reading.open()) {
      long rows = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
      int dim = Integer.reverseBytes(in.readInt());
      Coordinates points = reading.choose(dim);
      checkLength(reading.size() - 2 * Integer.BYTES, rows, dim, type);
      readRows(in, points.expect(rows), rows, dim, ByteOrder.LITTLE_ENDIAN, type);
      return points;
    }
  }

  /** Refuses a body that is not exactly some rows. */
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
