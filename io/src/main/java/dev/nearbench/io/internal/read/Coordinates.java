package dev.nearbench.io.internal.read;

import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.rows.FileRows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SharedFile;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a file's chosen values. They stay float32 if the file stores them so, or if they are
 * small integers. All others, decimal text among them, are kept as float64.
 */
final class Coordinates {
  /** Chunks of this size are small enough for the garbage collector to move. */
  private static final int CHUNK_BITS = 16;

  private static final int CHUNK = 1 << CHUNK_BITS;

  private final int[] chosen;
  private final List<double[]> chunks = new ArrayList<>();
  private final BitSet absent = new BitSet();
  private float @Nullable [] floats;
  private double @Nullable [] doubles;
  private @Nullable RowSource inPlace;
  private long rows;

  Coordinates(int[] chosen) {
    this.chosen = chosen;
  }

  /** Returns the column of each axis. */
  int[] chosen() {
    return chosen;
  }

  /**
   * Allocates room for a known number of rows, which may then be put in any order.
   *
   * @param types how the file stores the chosen columns; FLOAT64 for text
   */
  Coordinates reserve(long count, NumberType... types) {
    if (Stream.of(types).allMatch(NumberType::fitsFloat32)) {
      check(count, Float.BYTES);
      floats = new float[(int) count * chosen.length];
    } else {
      check(count, Double.BYTES);
      doubles = new double[(int) count * chosen.length];
    }
    return this;
  }

  /**
   * Leaves a large body of equal rows in its file, and returns whether it did. Numbers that float32
   * would round are left there only if the heap cannot hold them, since they may be small integers.
   *
   * @param start the place of the first row
   * @param counted whether each row begins with its number of columns, as an int32
   */
  boolean readInPlace(
      ReadContext context,
      long start,
      long count,
      int columns,
      NumberType type,
      ByteOrder order,
      boolean counted)
      throws IOException {
    int skipped = counted ? Integer.BYTES : 0;
    int rowBytes = skipped + columns * type.bytes();
    long values = count * chosen.length;
    if (type.fitsFloat32() ? count * rowBytes < FileRows.MIN_BYTES : Heap.holdsInFloat64(values)) {
      return false;
    }
    if (count > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "it has more than " + Checks.MAX_ARRAY + " rows; split it");
    }
    int[] offsets = IntStream.of(chosen).map(column -> skipped + column * type.bytes()).toArray();
    boolean plain =
        type == NumberType.FLOAT32
            && order.equals(ByteOrder.LITTLE_ENDIAN)
            && rowBytes == chosen.length * Float.BYTES
            && Arrays.equals(chosen, IntStream.range(0, columns).toArray());
    inPlace =
        new FileRows(
            new SharedFile(context.file()),
            start,
            count,
            new FileRows.Layout(
                rowBytes,
                offsets,
                order,
                type::get,
                !type.fitsFloat32(),
                counted ? columns : 0,
                plain),
            false);
    return true;
  }

  /** Takes the chosen values of a row that has all the columns. */
  void put(long row, IntToDoubleFunction columns) {
    for (int axis = 0; axis < chosen.length; axis++) {
      put(row, axis, columns.applyAsDouble(chosen[axis]));
    }
  }

  void put(long row, int axis, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "row "
              + row
              + " (from 0), column "
              + (chosen[axis] + 1)
              + " is "
              + value
              + "; coordinates must be finite numbers");
    }
    rows = Math.max(rows, row + 1);
    long at = row * chosen.length + axis;
    if (floats != null) {
      floats[(int) at] = (float) value;
    } else if (doubles != null) {
      doubles[(int) at] = value;
    } else {
      if (at >> CHUNK_BITS == chunks.size()) {
        check(row + 1, 2 * Double.BYTES);
        chunks.add(new double[CHUNK]);
      }
      chunks.get((int) (at >> CHUNK_BITS))[(int) at % CHUNK] = value;
    }
  }

  /** Leaves out a row that the format marks as holding no point. Later rows keep their ids. */
  void markAbsent(long row) {
    put(row, column -> 0);
    absent.set((int) row);
  }

  PointFile finish(List<String> names) {
    if (inPlace != null) {
      return new PointFile(new SourcePoints(inPlace, RowMetadata.NONE), names);
    }
    Points points =
        floats != null
            ? Points.of(floats, chosen.length)
            : narrowest(doubles != null ? doubles : joinChunks());
    return new PointFile(points, names).without(absent);
  }

  private double[] joinChunks() {
    check(rows, 2 * Double.BYTES);
    double[] all = new double[(int) rows * chosen.length];
    for (int chunk = 0; chunk < chunks.size(); chunk++) {
      System.arraycopy(
          chunks.get(chunk), 0, all, chunk * CHUNK, Math.min(CHUNK, all.length - chunk * CHUNK));
    }
    chunks.clear();
    return all;
  }

  /** Returns float32 points if the values are small integers. */
  private Points narrowest(double[] values) {
    Points points = Points.of(values, chosen.length);
    double low = 0;
    double high = 0;
    for (double value : values) {
      if (value != (int) value) {
        return points;
      }
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    return Float64Metric.areSmallIntegers(low, high, chosen.length)
        ? Points.of(points.toArray(), chosen.length)
        : points;
  }

  private void check(long count, int bytesEach) {
    if (count > Checks.MAX_ARRAY / chosen.length) {
      throw new IllegalArgumentException(
          "it has more than "
              + Checks.MAX_ARRAY
              + " coordinates; split it, or choose fewer with --columns");
    }
    Heap.check("its points", (double) count * chosen.length * bytesEach, "");
  }
}
