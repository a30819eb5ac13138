package dev.nearbench.io.internal.read;

import com.github.mreutegg.laszip4j.laszip.ByteStreamInFile;
import com.github.mreutegg.laszip4j.laszip.LASitem;
import com.github.mreutegg.laszip4j.laszip.LASpoint;
import com.github.mreutegg.laszip4j.laszip.LASreadPoint;
import com.github.mreutegg.laszip4j.laszip.LASzip;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * The compressed points of a LAZ file, decoded by laszip4j. That library allocates whatever sizes
 * the file states, so they are checked against the file's length first. The layout is:
 *
 * <pre>
 * points   offset of the table (8 bytes), chunk, chunk, ..., table
 * table    version (4), number of chunks (4), their compressed sizes
 * chunk    first point, raw; the others, compressed
 *          in LAS 1.4's layered form: first point, number of points (4), size of each layer (4), layers
 * </pre>
 */
final class LazPoints {
  private static final int LASZIP_RECORD_ID = 22204;
  private static final int POINT14_LAYERS = 9;

  private final FileBytes file;
  private final LasHeader header;
  private final LASzip laszip = new LASzip();

  LazPoints(FileBytes file, LasHeader header) throws IOException {
    this.file = file;
    this.header = header;
    ByteBuffer record = header.record(file, "laszip encoded", LASZIP_RECORD_ID);
    laszip.compressor = record.getChar(0);
    laszip.coder = record.getChar(2);
    laszip.chunk_size = record.getInt(12);
    laszip.num_items = record.position(32).getChar();
    laszip.items = new LASitem[laszip.num_items];
    Arrays.setAll(laszip.items, item -> nextItem(record));
    if (!laszip.check()
        || Stream.of(laszip.items).mapToInt(item -> item.size).sum() != header.recordBytes()) {
      throw Libraries.damaged();
    }
  }

  private static LASitem nextItem(ByteBuffer record) {
    LASitem.Type type = LASitem.Type.fromOrdinal(record.getChar());
    int size = record.getChar();
    int version = record.getChar();
    // Wave packets have one version, which laz-rs calls 2.
    return new LASitem(type, size, type == LASitem.Type.WAVEPACKET13 ? 1 : version);
  }

  Coordinates read(ReadContext context, Coordinates points) throws IOException {
    long count = header.count();
    if (chunksConfirm(count)) {
      points.reserve(count, NumberType.FLOAT64);
    }
    LASreadPoint decoder = new LASreadPoint(LASzip.LASZIP_DECOMPRESS_SELECTIVE_Z);
    LASpoint point = new LASpoint();
    point.init(null, laszip.num_items, laszip.items, null);
    LongConsumer meter = context.meter(count * header.recordBytes());
    try (RandomAccessFile raw = new RandomAccessFile(context.file().toFile(), "r");
        ByteStreamInFile in = new ByteStreamInFile(raw)) {
      in.seek(header.pointsStart());
      check(decoder.setup(laszip.num_items, laszip.items, laszip) && decoder.init(in));
      for (long row = 0; row < count; row++) {
        check(decoder.read(point.PointRecords));
        points.put(
            row,
            axis ->
                header.coordinate(
                    axis, axis == 0 ? point.getX() : axis == 1 ? point.getY() : point.getZ()));
        meter.accept(header.recordBytes());
      }
      check(decoder.check_end() && decoder.warning() == null);
    }
    return points;
  }

  /**
   * Refuses chunks that contradict the header's count of points. Returns false if they cannot tell,
   * and memory must be taken only as points are decoded.
   */
  private boolean chunksConfirm(long count) throws IOException {
    if (laszip.compressor == LASzip.LASZIP_COMPRESSOR_POINTWISE) {
      return false;
    }
    long table = file.read(header.pointsStart(), Long.BYTES).getLong();
    if (table == -1) {
      // A writer that could not seek has put the offset last.
      table = file.read(file.size() - Long.BYTES, Long.BYTES).getLong();
    }
    long chunks = Integer.toUnsignedLong(file.read(table, 2 * Integer.BYTES).getInt(Integer.BYTES));
    check(chunks <= (table - header.pointsStart()) / header.recordBytes() + 1);
    if (laszip.compressor == LASzip.LASZIP_COMPRESSOR_LAYERED_CHUNKED) {
      check(countLayered(table) == count);
      return true;
    }
    boolean fixedSize = laszip.chunk_size > 0;
    check(!fixedSize || chunks == Math.floorDiv(count - 1, laszip.chunk_size) + 1);
    return fixedSize;
  }

  /** Steps over the layered chunks, which must end at the table, and adds up their points. */
  private long countLayered(long table) throws IOException {
    int layers = Stream.of(laszip.items).mapToInt(LazPoints::layers).sum();
    long count = 0;
    long at = header.pointsStart() + Long.BYTES;
    while (at < table) {
      ByteBuffer sizes = file.read(at + header.recordBytes(), (1L + layers) * Integer.BYTES);
      count += Integer.toUnsignedLong(sizes.getInt());
      at += header.recordBytes() + sizes.capacity();
      while (sizes.hasRemaining()) {
        at += Integer.toUnsignedLong(sizes.getInt());
      }
    }
    check(at == table);
    return count;
  }

  private static int layers(LASitem item) {
    return switch (item.type) {
      case POINT14 -> POINT14_LAYERS;
      case RGBNIR14 -> 2;
      case BYTE14 -> item.size;
      default -> 1;
    };
  }

  private static void check(boolean sound) {
    if (!sound) {
      throw Libraries.damaged();
    }
  }
}
