package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A LAS or LAZ point cloud. Every point format starts with x, y and z as scaled 32-bit integers.
 */
final class LasFile {
  private LasFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    try (FileBytes file = new FileBytes(context.file())) {
      LasHeader header = new LasHeader(file);
      Coordinates points = context.choose(List.of("x", "y", "z"), new int[] {0, 1, 2});
      if (header.compressed()) {
        Libraries.require(
            "LAZ", "com.github.mreutegg:laszip4j", "com.github.mreutegg.laszip4j.LASReader");
        return Libraries.decoding(() -> new LazPoints(file, header).read(context, points));
      }
      long stored = (header.pointsEnd(file.size()) - header.pointsStart()) / header.recordBytes();
      if (stored != header.count()) {
        throw stored < header.count() ? ReadContext.cutShort() : ReadContext.overlong();
      }
      return readRecords(context, header, points.reserve(stored, NumberType.FLOAT64));
    }
  }

  private static Coordinates readRecords(ReadContext context, LasHeader header, Coordinates points)
      throws IOException {
    try (DataInputStream in = context.open()) {
      in.skipNBytes(header.pointsStart());
      ByteBuffer record = ByteBuffer.allocate(header.recordBytes()).order(ByteOrder.LITTLE_ENDIAN);
      for (long row = 0, count = header.count(); row < count; row++) {
        in.readFully(record.array());
        points.put(row, axis -> header.coordinate(axis, record.getInt(axis * Integer.BYTES)));
      }
      return points;
    }
  }
}
