package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;

/**
 * Statistics of some input rows, gathered before they are divided. A fault is carried as data,
 * since Spark would retry a task that threw it, and bury the message.
 *
 * @param exampleId the id of a row that has {@code dim} coordinates
 * @param rounding the most that float32 moved a coordinate
 * @param fault what is wrong with one of the rows, or empty
 */
record InputSummary(long size, int dim, long exampleId, Box box, double rounding, String fault)
    implements Serializable {
  static final InputSummary EMPTY = faulty("");

  static InputSummary faulty(String fault) {
    return new InputSummary(0, 0, 0, Box.EMPTY, 0, fault);
  }

  static String mismatch(long id, int dim, long exampleId, int expected) {
    return "id " + id + " has " + dim + " coordinates, but id " + exampleId + " has " + expected;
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
        box.with(other.box),
        Math.max(rounding, other.rounding),
        "");
  }
}
