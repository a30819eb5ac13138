package dev.nearbench.internal.file;

import dev.nearbench.Metric;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads version 1 of the index file, which holds only permutation indexes. */
final class Version1Reader {
  private static final int METRIC_BYTES = 64;

  private Version1Reader() {}

  /** Reads all that follows the version. */
  static IndexFile read(ChecksumChannel in) throws IOException {
    ByteBuffer header = in.read(6 * Integer.BYTES + METRIC_BYTES);
    long size = Integer.toUnsignedLong(header.getInt());
    int dim = header.getInt();
    int pivotCount = header.getInt();
    int prefixLength = header.getInt();
    int originLength = header.getInt();
    int nameBytes = header.getInt();
    int[] pivots = (int[]) Sections.Type.INT32.read(in, pivotCount);
    int[] prefixes = (int[]) Sections.Type.UINT16.read(in, size * prefixLength);
    float[] rows = (float[]) Sections.Type.FLOAT32.read(in, size * dim);
    double[] origin = (double[]) Sections.Type.FLOAT64.read(in, originLength);
    byte[] names = (byte[]) Sections.Type.TEXT.read(in, nameBytes);
    in.verifyChecksum();
    in.verifyEnd();
    return new IndexFile(
        new IndexRecipe("permutation", Map.of()),
        Metric.parse(StandardCharsets.US_ASCII.decode(header).toString().replace("\0", "")),
        new RowMetadata(Sections.toLines(names), new int[0], List.of()),
        withOrigin(new HeapRows(rows, dim, false), origin),
        Map.of(IndexFile.PIVOTS, pivots, IndexFile.PREFIXES, prefixes));
  }

  /** The file may hold its rows less an origin. Adding that back takes float64. */
  private static RowSource withOrigin(HeapRows rows, double[] origin) {
    if (origin.length == 0) {
      return rows;
    }
    if (origin.length != rows.dim()) {
      throw new IllegalArgumentException("its rows do not fit its origin");
    }
    double[] moved = rows.doubles();
    Arrays.setAll(moved, i -> moved[i] + origin[i % origin.length]);
    return new DoubleRows(moved, rows.dim(), false);
  }
}
