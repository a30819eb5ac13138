package dev.nearbench.internal.permutation;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;

/** Data on the Java heap that is checked only as it is used. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HostRows(float[] coordinates, int dim, Metric metric) {
  public int size() {
    return coordinates.length / dim;
  }

  /** Copies some rows. They are checked here, while they still have their numbers. */
  public Points gather(int[] ids) {

    float[] rows = new float[Math.multiplyExact(ids.length, dim)];
    for (int i = 0; i < ids.length; i++) {
      Checks.rows(coordinates, dim, ids[i], ids[i] + 1, metric, "data");
      System.arraycopy(coordinates, ids[i] * dim, rows, i * dim, dim);
    }
    return Points.of(rows, dim);
  }
}
