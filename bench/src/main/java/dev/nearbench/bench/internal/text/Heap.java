package dev.nearbench.bench.internal.text;

import dev.nearbench.reports.internal.model.Words;

/** Refuses, before any work is done, what cannot fit the Java heap. */
public final class Heap {
  private Heap() {}

  public static boolean holds(double bytes) {
    return bytes <= 0.9 * (double) Runtime.getRuntime().maxMemory();
  }

  /** {@code otherwise} is another remedy, with its comma, or empty. */
  public static void check(String what, double bytes, String otherwise) {
    if (!holds(bytes)) {
      throw new IllegalArgumentException(
          what
              + " need "
              + Words.gibibytes((long) bytes)
              + " or more, but the Java heap has "
              + Words.gibibytes(Runtime.getRuntime().maxMemory())
              + "; raise it, as in JAVA_OPTS=-Xmx"
              + (long) Math.ceil(3 * bytes / (1 << 30))
              + "g"
              + otherwise);
    }
  }
}
