package dev.nearbench.internal;

import java.util.concurrent.CancellationException;

/** How a long search answers an interrupt of the thread that called it. */
public final class Interrupts {
  private Interrupts() {}

  /** Throws if this thread is interrupted, and leaves its interrupt status set. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw cancellation();
    }
  }

  public static CancellationException cancellation() {
    return new CancellationException("the call was abandoned because its thread was interrupted");
  }
}
