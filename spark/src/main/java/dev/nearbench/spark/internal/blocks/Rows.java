package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Points;
import dev.nearbench.internal.Seeds;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Points with their ids. */
public record Rows(long[] ids, CoordinateArray coordinates) implements Serializable {
  private static final int SAMPLE_STREAM = 0x5a3;

  public static Rows concat(List<Rows> parts, int dim) {
    long[] ids = parts.stream().flatMapToLong(part -> Arrays.stream(part.ids)).toArray();
    return new Rows(
        ids, CoordinateArray.concat(parts.stream().map(Rows::coordinates).toList(), dim));
  }

  /** Returns about what a point takes up in a block, with what is computed for it. */
  static long bytes(int dim, int valueBytes) {
    return (long) valueBytes * dim + 64;
  }

  /** Hashes an id to a number in [0, 1), so that a sample does not depend on the partitioning. */
  static double unitHash(long id) {
    return (Seeds.bits(id, SAMPLE_STREAM, 0) >>> 11) * 0x1p-53;
  }

  public int size() {
    return ids.length;
  }

  public int dim() {
    return coordinates.dim();
  }

  /** Returns {@link #bytes} for one of these rows. */
  public long rowBytes() {
    return bytes(dim(), coordinates.valueBytes());
  }

  public Points points() {
    return coordinates.points();
  }

  public double at(int row, int axis) {
    return coordinates.at(row, axis);
  }

  public int[] all() {
    return IntStream.range(0, size()).toArray();
  }

  public Rows pick(int... rows) {
    return new Rows(Gather.of(ids, rows), coordinates.pick(rows));
  }

  /** Returns the rows in the order of their ids, which are distinct. */
  public Rows sortedById() {
    long[] sorted = Arrays.stream(ids).sorted().toArray();
    int[] order = new int[size()];
    for (int row = 0; row < order.length; row++) {
      order[Arrays.binarySearch(sorted, ids[row])] = row;
    }
    return pick(order);
  }

  /** Returns about a share of the rows. */
  public Rows sample(double share) {
    return pick(IntStream.range(0, size()).filter(row -> unitHash(ids[row]) < share).toArray());
  }

  /** The values of a column at some rows. */
  public static final class Gather {
    private Gather() {}

    public static int[] of(int[] column, int[] rows) {
      return Arrays.stream(rows).map(row -> column[row]).toArray();
    }

    public static long[] of(long[] column, int[] rows) {
      return Arrays.stream(rows).mapToLong(row -> column[row]).toArray();
    }

    public static float[] of(float[] column, int[] rows) {
      float[] picked = new float[rows.length];
      for (int i = 0; i < rows.length; i++) {
        picked[i] = column[rows[i]];
      }
      return picked;
    }
  }
}
