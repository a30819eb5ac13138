package dev.nearbench.internal.permutation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.HostPoints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A saved permutation index. {@code docs/permutation.md} gives the format.
 *
 * @param origin what the command subtracted from the points, or empty
 * @param names those of the data's columns, or empty
 */
public record IndexFile(Points data, PrefixTable table, List<Double> origin, List<String> names) {
  private static final byte[] MAGIC = "NEARBIDX".getBytes(US_ASCII);
  private static final int VERSION = 1;
  private static final int METRIC_BYTES = 64;
  private static final int HEADER_BYTES = MAGIC.length + 7 * Integer.BYTES + METRIC_BYTES;

  IndexFile(Points data, PrefixTable table) {
    this(data, table, List.of(), List.of());
  }

  public void write(Path file) throws IOException {
    int[] pivots = table.pivots();
    int[] entries = table.entries();
    float[] rows = HostPoints.arrayOf(data);
    byte[] text =
        names.stream()
            .map(name -> name.replace('\n', ' ') + "\n")
            .collect(Collectors.joining())
            .getBytes(StandardCharsets.UTF_8);
    long[] shift = origin.stream().mapToLong(Double::doubleToLongBits).toArray();
    AtomicFiles.write(
        file,
        draft -> {
          try (FileChannel channel =
              FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            SummedChannel out = new SummedChannel(channel);
            out.write(
                1,
                HEADER_BYTES,
                (bytes, first, count) ->
                    bytes
                        .put(MAGIC)
                        .putInt(VERSION)
                        .putInt(data.size())
                        .putInt(data.dim())
                        .putInt(pivots.length)
                        .putInt(table.prefixLength())
                        .putInt(shift.length)
                        .putInt(text.length)
                        .put(
                            Arrays.copyOf(
                                table.metric().toString().getBytes(US_ASCII), METRIC_BYTES)));
            out.write(pivots.length, Integer.BYTES, HeapCopies.from(pivots, 0));
            out.write(
                entries.length,
                Character.BYTES,
                (bytes, first, count) ->
                    Arrays.stream(entries, first, first + count)
                        .forEach(entry -> bytes.putChar((char) entry)));
            out.write(rows.length, Float.BYTES, HeapCopies.from(rows, 0));
            out.write(shift.length, Long.BYTES, HeapCopies.from(shift, 0));
            out.write(text.length, 1, (bytes, first, count) -> bytes.put(text, first, count));
            out.writeSum();
            channel.force(true);
          }
        });
  }

  public static IndexFile read(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      SummedChannel in = new SummedChannel(channel);
      ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      in.read(
          (int) Math.min(HEADER_BYTES, channel.size()),
          1,
          (bytes, first, count) -> header.put(bytes));
      if (!Arrays.equals(header.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
        throw new IllegalArgumentException(file + " is not an index that nearbench saved");
      }
      int version = header.position(MAGIC.length).getInt();
      if (version > VERSION) {
        throw new IllegalArgumentException(
            file
                + " has format "
                + version
                + ", so it is damaged or from a later release; this one reads "
                + VERSION);
      }
      return readBody(file, in, header, channel.size());
    }
  }

  private static IndexFile readBody(Path file, SummedChannel in, ByteBuffer header, long length)
      throws IOException {
    int size = header.getInt();
    int dim = header.getInt();
    int pivotCount = header.getInt();
    int prefix = header.getInt();
    long shifts = Integer.toUnsignedLong(header.getInt());
    int textBytes = header.getInt();
    // Checked before any array is made, so that a damaged size cannot fill the heap.
    if (IntStream.of(size, dim, pivotCount, prefix).anyMatch(count -> count < 1)
        || (long) size * Math.max(dim, prefix) > Checks.MAX_ARRAY
        || (shifts != 0 && shifts != dim)
        || textBytes < 0
        || length
            != HEADER_BYTES
                + 4L * pivotCount
                + 2L * size * prefix
                + 4L * size * dim
                + 8 * shifts
                + textBytes
                + Integer.BYTES) {
      throw damaged(file, "its length is not what its header says");
    }
    int[] pivots = new int[pivotCount];
    int[] entries = new int[size * prefix];
    float[] rows = new float[size * dim];
    in.read(pivots.length, Integer.BYTES, HeapCopies.into(pivots, 0));
    in.read(
        entries.length,
        Character.BYTES,
        (bytes, first, count) ->
            IntStream.range(first, first + count).forEach(at -> entries[at] = bytes.getChar()));
    in.read(rows.length, Float.BYTES, HeapCopies.into(rows, 0));
    long[] shift = new long[(int) shifts];
    byte[] text = new byte[textBytes];
    in.read(shift.length, Long.BYTES, HeapCopies.into(shift, 0));
    in.read(text.length, 1, (bytes, first, count) -> bytes.get(text, first, count));
    if (!in.readsOwnSum()) {
      throw damaged(file, "its checksum does not match");
    }
    Metric metric = Metric.parse(US_ASCII.decode(header).toString().replace("\0", ""));
    PrefixTable table = new PrefixTable(metric, pivots, prefix, entries);
    if (pivotCount > size || !table.isSound()) {
      throw damaged(file, "its prefixes do not fit its pivots");
    }
    return new IndexFile(
        Points.of(rows, dim),
        table,
        LongStream.of(shift).mapToObj(Double::longBitsToDouble).toList(),
        new String(text, StandardCharsets.UTF_8).lines().toList());
  }

  private static IllegalArgumentException damaged(Path file, String sign) {
    return new IllegalArgumentException(
        file + " is damaged: " + sign + "; copy it again, or rebuild it");
  }
}
