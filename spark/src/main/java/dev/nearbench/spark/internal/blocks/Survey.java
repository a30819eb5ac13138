package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;

/**
 * What is known of some input before it is divided. A fault is carried as data, since Spark would
 * retry a task that threw it, and bury the message.
 *
 * @param witness the id of a row that has {@code dim} coordinates
 * @param rounding the most that float32 moved a coordinate
 * @param fault what is wrong with one of the rows, or empty
 */
record Survey(long size, int dim, long witness, Box box, double rounding, String fault)
    implements Serializable {
  static final Survey NOTHING = faulty("");

  static Survey faulty(String fault) {
    return new Survey(0, 0, 0, Box.EMPTY, 0, fault);
  }

  static String mismatch(long id, int dim, long witness, int expected) {
    return "id " + id + " has " + dim + " coordinates, but id " + witness + " has " + expected;
  }

  Survey with(Survey other) {
    if (!fault.isEmpty() || !other.fault.isEmpty()) {
      return fault.isEmpty() ? other : this;
    } else if (size == 0 || other.size == 0) {
      return size == 0 ? other : this;
    } else if (dim != other.dim) {
      return faulty(mismatch(other.witness, other.dim, witness, dim));
    }
    return new Survey(
        size + other.size,
        dim,
        witness,
        box.with(other.box),
        Math.max(rounding, other.rounding),
        "");
  }
}
