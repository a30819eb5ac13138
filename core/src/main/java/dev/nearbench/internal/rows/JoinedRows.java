package dev.nearbench.internal.rows;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.Sizes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Float32 rows in several parts, one after another, and so beyond the length of one array. */
public final class JoinedRows implements RowSource {
  /** Just under 32 MiB, so that with its header a page fills whole G1 regions. */
  private static final int PAGE_VALUES = (1 << 23) - 8;

  private final List<RowSource> parts;

  /** The first row of each part, and then the number of rows. */
  private final long[] starts;

  private final boolean immutable;
  private final boolean onHost;

  private JoinedRows(List<RowSource> parts, boolean immutable) {
    this.parts = parts;
    this.immutable = immutable;
    onHost = parts.stream().allMatch(RowSource::isOnHost);
    starts = new long[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      starts[part + 1] = starts[part] + parts.get(part).size();
    }
  }

  /** Joins one or more parts of the same kind, none of them empty. */
  public static RowSource of(List<RowSource> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : new JoinedRows(parts, parts.stream().allMatch(RowSource::isImmutable));
  }

  /**
   * Returns one or more rows as they are if they never change, and otherwise a copy on the heap.
   */
  public static RowSource immutable(RowSource rows) {
    return rows.isImmutable() ? rows : copyOf(rows);
  }

  /** Returns a copy of one or more rows on the heap. */
  public static RowSource copyOf(RowSource rows) {
    Heap.check(
        "the points",
        (double) Float.BYTES * rows.size() * rows.dim(),
        ", or search them in a binary file, which is read in place");
    int page = Math.max(1, PAGE_VALUES / rows.dim());
    IntStream pages = IntStream.range(0, Sizes.ceilDiv(rows.size(), page));
    // Rows on a device are read in turns, and the caller may have the turn.
    return new JoinedRows(
        (rows.isOnHost() ? pages.parallel() : pages)
            .mapToLong(number -> (long) number * page)
            .<RowSource>mapToObj(
                first -> HeapRows.copyOf(rows, first, (int) Math.min(page, rows.size() - first)))
            .toList(),
        true);
  }

  @Override
  public long size() {
    return starts[parts.size()];
  }

  @Override
  public int dim() {
    return parts.get(0).dim();
  }

  @Override
  public boolean prepared() {
    return parts.get(0).prepared();
  }

  @Override
  public boolean isImmutable() {
    return immutable;
  }

  @Override
  public boolean isOnHost() {
    return onHost;
  }

  @Override
  public List<RowSource> parts() {
    return parts;
  }

  @Override
  public RowSource slice(long first, int count) {
    int part = partOf(first);
    return count > 0 && first + count <= starts[part + 1] && !immutable
        ? parts.get(part).slice(first - starts[part], count)
        : RowSource.super.slice(first, count);
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    for (int done = 0, length; done < count; done += length) {
      int part = partOf(first + done);
      length = (int) Math.min(count - done, starts[part + 1] - first - done);
      parts.get(part).read(first + done - starts[part], length, target, offset + done * dim());
    }
  }

  @Override
  public void readValues(long firstValue, int count, ByteBuffer target) {
    for (int done = 0, length; done < count; done += length) {
      long value = firstValue + done;
      int part = partOf(value / dim());
      length = (int) Math.min(count - done, starts[part + 1] * dim() - value);
      parts
          .get(part)
          .readValues(
              value - starts[part] * dim(),
              length,
              target.slice(done * Float.BYTES, length * Float.BYTES).order(target.order()));
    }
  }

  /** Asks each part once, since a part on a device takes a turn there for each call. */
  @Override
  public RowSource select(int[] ids) {
    if (onHost && immutable && parts.get(0) instanceof HeapRows) {
      return RowSource.super.select(ids);
    }
    float[] rows = new float[Checks.arrayLength(ids.length, dim())];
    int[] partOfId = IntStream.of(ids).map(this::partOf).toArray();
    for (int part : IntStream.of(partOfId).distinct().toArray()) {
      int[] places = IntStream.range(0, ids.length).filter(at -> partOfId[at] == part).toArray();
      RowSource chosen =
          parts
              .get(part)
              .select(IntStream.of(places).map(at -> (int) (ids[at] - starts[part])).toArray());
      for (int row = 0; row < places.length; row++) {
        chosen.read(row, 1, rows, places[row] * dim());
      }
    }
    return new HeapRows(rows, dim(), prepared());
  }

  @Override
  public void release() {
    parts.forEach(RowSource::release);
  }

  private int partOf(long row) {
    int found = Arrays.binarySearch(starts, row);
    return Math.min(parts.size() - 1, found >= 0 ? found : -found - 2);
  }
}
