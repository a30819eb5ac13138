package dev.nearbench.spark.internal.blocks;

import dev.nearbench.internal.float64.Float64Metric;
import java.io.Serializable;

/**
 * Statistics of some input rows, gathered before they are divided. A fault is carried as data,
 * since Spark would retry a task that threw it, and bury the message.
 *
 * @param exampleId the id of a row that has {@code dim} coordinates
 * @param low the least coordinate, or 0 if that is less
 * @param high the greatest coordinate, or 0 if that is greater
 * @param integers whether every coordinate is a whole number
 * @param fault what is wrong with one of the rows, or empty
 */
record InputSummary(
    long size, int dim, long exampleId, double low, double high, boolean integers, String fault)
    implements Serializable {
  static final InputSummary EMPTY = faulty("");

  static InputSummary faulty(String fault) {
    return new InputSummary(0, 0, 0, 0, 0, true, fault);
  }

  static String mismatch(long id, int dim, long exampleId, int expected) {
    return "id " + id + " has " + dim + " coordinates, but id " + exampleId + " has " + expected;
  }

  boolean hasOnlySmallIntegers() {
    return integers && Float64Metric.areSmallIntegers(low, high, dim);
  }

  InputSummary with(InputSummary other) {
    if (!fault.isEmpty() || !other.fault.isEmpty()) {
      return fault.isEmpty() ? other : this;
    } else if (size == 0 || other.size == 0) {
      return size == 0 ? other : this;
    } else if (dim != other.dim) {
      return faulty(mismatch(other.exampleId, other.dim, exampleId, dim));
    }
    return new InputSummary(
        size + other.size,
        dim,
        exampleId,
        Math.min(low, other.low),
        Math.max(high, other.high),
        integers && other.integers,
        "");
  }
}
