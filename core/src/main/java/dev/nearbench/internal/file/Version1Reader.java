package dev.nearbench.internal.file;

import dev.nearbench.Metric;
import dev.nearbench.internal.rows.Frame;
import dev.nearbench.internal.rows.HeapRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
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
    long[] origin = (long[]) Sections.Type.FLOAT64.read(in, originLength);
    byte[] names = (byte[]) Sections.Type.TEXT.read(in, nameBytes);
    in.verifyChecksum();
    in.verifyEnd();
    return new IndexFile(
        new IndexRecipe("permutation", Map.of()),
        Metric.parse(StandardCharsets.US_ASCII.decode(header).toString().replace("\0", "")),
        new Frame(Sections.toDoubles(origin), Sections.toLines(names)),
        new HeapRows(rows, dim, false),
        Map.of(IndexFile.PIVOTS, pivots, IndexFile.PREFIXES, prefixes));
  }
}
