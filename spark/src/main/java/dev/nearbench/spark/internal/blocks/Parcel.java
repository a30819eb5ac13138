package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;

/**
 * Something that one block sends to another.
 *
 * @param rows the rows that it is about, of the block that asked
 */
public record Parcel<L>(int from, int to, int[] rows, L load) implements Serializable {
  /** Parcels of about this size are cheap to send, and many fit in memory. */
  private static final int BYTES = 1 << 21;

  /** Returns how many rows of some weight go into one. */
  public static int capacity(long rowBytes) {
    return (int) Math.max(1, BYTES / rowBytes);
  }

  public <A> Parcel<A> reply(A answer) {
    return new Parcel<>(to, from, rows, answer);
  }
}
