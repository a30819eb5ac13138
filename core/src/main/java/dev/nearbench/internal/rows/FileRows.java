package dev.nearbench.internal.rows;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Rows of equal length in a binary file, which are read in place and widened on the way.
 *
 * @param start the place in the file of the first row
 */
public record FileRows(SharedFile file, long start, long size, Layout layout, boolean prepared)
    implements RowSource {
  /** From this size on, a file's points are not copied to the heap. */
  public static final long MIN_BYTES = 16 << 20;

  private static final int BLOCK_BYTES = 1 << 17;

  /** Gives the number at a place in a buffer. */
  @FunctionalInterface
  public interface Decoder {
    double get(ByteBuffer bytes, int at);
  }

  /**
   * How a row is stored.
   *
   * @param offsets the place in a row of each coordinate
   * @param float64 whether float32 would round the numbers
   * @param countedDim the int32 that each row must begin with, as in fvecs, or 0 for none
   * @param plain whether a row is its float32 coordinates, little-endian, and nothing else
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Layout(
      int rowBytes,
      int[] offsets,
      ByteOrder order,
      Decoder decoder,
      boolean float64,
      int countedDim,
      boolean plain) {
    /** Returns the layout of little-endian float32 or float64 rows. */
    public static Layout of(int dim, boolean float64) {
      int width = float64 ? Double.BYTES : Float.BYTES;
      return new Layout(
          dim * width,
          IntStream.range(0, dim).map(axis -> axis * width).toArray(),
          ByteOrder.LITTLE_ENDIAN,
          float64 ? ByteBuffer::getDouble : ByteBuffer::getFloat,
          float64,
          0,
          !float64);
    }
  }

  /** Takes a block of rows, whose first has the place {@code first} among those being read. */
  @FunctionalInterface
  private interface Sink {
    void take(ByteBuffer bytes, int first, int count);
  }

  @Override
  public int dim() {
    return layout.offsets.length;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  @Override
  public boolean isOnHost() {
    return true;
  }

  @Override
  public boolean isFloat64() {
    return layout.float64;
  }

  @Override
  public void read(long first, int count, float[] target, int offset) {
    readBlocks(count, place -> first + place, floatsInto(target, offset));
  }

  @Override
  public void readValues(long firstValue, int count, ByteBuffer target) {
    if (layout.plain && target.order().equals(layout.order)) {
      file.read(target.slice(0, count * Float.BYTES), start + firstValue * Float.BYTES);
      file.checkUnchanged();
    } else {
      RowSource.super.readValues(firstValue, count, target);
    }
  }

  @Override
  public double[] doubles() {
    return select(IntStream.range(0, count()).toArray()).doubles();
  }

  @Override
  public RowSource select(int[] ids) {
    int dim = dim();
    int length = Checks.arrayLength(ids.length, dim);
    if (!isFloat64()) {
      float[] rows = new float[length];
      readBlocks(ids.length, place -> ids[place], floatsInto(rows, 0));
      return new HeapRows(rows, dim, prepared);
    }
    double[] rows = new double[length];
    readBlocks(
        ids.length,
        place -> ids[place],
        (bytes, first, count) -> {
          for (int at = 0; at < count * dim; at++) {
            rows[first * dim + at] = value(bytes, at / dim, at % dim);
          }
        });
    return new DoubleRows(rows, dim, prepared);
  }

  private Sink floatsInto(float[] target, int offset) {
    int dim = dim();
    if (layout.plain) {
      return (bytes, first, count) ->
          bytes.asFloatBuffer().get(target, offset + first * dim, count * dim);
    }
    return (bytes, first, count) -> {
      for (int row = 0, at = offset + first * dim; row < count; row++) {
        for (int axis = 0; axis < dim; axis++) {
          target[at++] = (float) value(bytes, row, axis);
        }
      }
    };
  }

  private double value(ByteBuffer bytes, int row, int axis) {
    return layout.decoder.get(bytes, row * layout.rowBytes + layout.offsets[axis]);
  }

  /** Reads the row that {@code rowAt} gives for each place, and consecutive rows in one call. */
  private void readBlocks(int count, IntToLongFunction rowAt, Sink sink) {
    int block = Sizes.ceilDiv(BLOCK_BYTES, layout.rowBytes);
    IntStream blocks = IntStream.range(0, Sizes.ceilDiv(count, block));
    // The few blocks of a transfer's piece are on one of many threads already.
    (count > 8L * block ? blocks.parallel() : blocks)
        .forEach(
            number -> {
              int first = number * block;
              int rows = Math.min(block, count - first);
              ByteBuffer bytes = ByteBuffer.allocate(rows * layout.rowBytes).order(layout.order);
              for (int run = 0, end = 1; run < rows; run = end++) {
                long row = rowAt.applyAsLong(first + run);
                while (end < rows && rowAt.applyAsLong(first + end) == row + end - run) {
                  end++;
                }
                file.read(bytes.limit(end * layout.rowBytes), start + row * layout.rowBytes);
                checkCounts(bytes, run, end, row - run);
              }
              sink.take(bytes.rewind(), first, rows);
            });
    file.checkUnchanged();
  }

  private void checkCounts(ByteBuffer bytes, int first, int end, long firstNumber) {
    for (int row = first; row < end && layout.countedDim > 0; row++) {
      int counted = bytes.getInt(row * layout.rowBytes);
      if (counted != layout.countedDim) {
        throw new IllegalArgumentException(
            file.path()
                + ": row "
                + (firstNumber + row)
                + " has dimension "
                + counted
                + ", but row 0 has "
                + layout.countedDim);
      }
    }
  }
}
