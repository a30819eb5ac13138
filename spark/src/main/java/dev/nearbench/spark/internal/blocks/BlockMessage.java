package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;

/**
 * A request from one block to another, or the reply to it.
 *
 * @param rows the rows that it concerns, which a reply repeats so that the requester can match it
 *     up
 */
public record BlockMessage<L>(int from, int to, int[] rows, L payload) implements Serializable {
  /** Messages of about this size are cheap to send, and many fit in memory. */
  private static final int BYTES = 1 << 21;

  /** Returns how many rows of {@code rowBytes} each fit in one message. */
  public static int capacity(long rowBytes) {
    return (int) Math.max(1, BYTES / rowBytes);
  }

  public <A> BlockMessage<A> reply(A answer) {
    return new BlockMessage<>(to, from, rows, answer);
  }
}
