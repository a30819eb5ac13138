package dev.nearbench.bench.internal.data;

import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;

/** TEXMEX's fvecs and ivecs: each row is its dimension and then its values, little-endian. */
final class VecsFile {
  private VecsFile() {}

  static Points read(Path file, boolean integers, Columns columns) throws IOException {
    long size = Files.size(file);
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 20))) {
      in.mark(Integer.BYTES);
      int dim = size < Integer.BYTES ? 0 : Integer.reverseBytes(in.readInt());
      long rowBytes = Integer.BYTES * (dim + 1L);
      if (dim < 1 || rowBytes > Integer.MAX_VALUE || size % rowBytes != 0) {
        throw new IllegalArgumentException(
            "its "
                + size
                + " bytes are not whole rows of dimension "
                + dim
                + "; it is cut short, or in another format");
      }
      in.reset();
      if (columns.usesNames()) {
        throw new IllegalArgumentException("its columns have no names; choose them by number");
      }
      int[] chosen = columns.among(Collections.nCopies(dim, ""));
      long rows = size / rowBytes;
      if (rows * chosen.length > Checks.MAX_ARRAY) {
        throw new IllegalArgumentException(
            "it has more than " + Checks.MAX_ARRAY + " coordinates; split it");
      }
      float[] coordinates = new float[(int) rows * chosen.length];
      ByteBuffer bytes = ByteBuffer.allocate((int) rowBytes).order(ByteOrder.LITTLE_ENDIAN);
      int at = 0;
      for (int row = 0; row < rows; row++) {
        in.readFully(bytes.array());
        if (bytes.getInt(0) != dim) {
          throw new IllegalArgumentException(
              "row " + row + " has dimension " + bytes.getInt(0) + ", but row 0 has " + dim);
        }
        for (int column : chosen) {
          int offset = Integer.BYTES * (column + 1);
          float value = integers ? (float) bytes.getInt(offset) : bytes.getFloat(offset);
          if (!Float.isFinite(value)) {
            throw new IllegalArgumentException(
                "row " + row + " holds " + value + "; coordinates must be finite");
          }
          coordinates[at++] = value;
        }
      }
      return Points.of(coordinates, chosen.length);
    }
  }
}
