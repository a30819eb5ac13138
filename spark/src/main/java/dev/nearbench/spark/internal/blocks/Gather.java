package dev.nearbench.spark.internal.blocks;

import java.util.Arrays;

/** The values of a column at some rows. */
public final class Gather {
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
