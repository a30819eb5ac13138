package dev.nearbench.bench.internal.text;

import dev.nearbench.reports.internal.model.Provenance;
import dev.nearbench.reports.internal.model.Words;

/** Refuses, before any work is done, what cannot fit the Java heap. */
public final class Heap {
  private static final double GIB = 1 << 30;

  private Heap() {}

  public static boolean holds(double bytes) {
    return bytes <= 0.9 * (double) Runtime.getRuntime().maxMemory();
  }

  /** {@code otherwise} is another remedy, with its comma, or empty. */
  public static void check(String what, double bytes, String otherwise) {
    if (holds(bytes)) {
      return;
    }
    long machine = Provenance.memoryBytes();
    long advisedGib = (long) Math.min(Math.ceil(3 * bytes / GIB), 0.9 * (double) machine / GIB);
    throw new IllegalArgumentException(
        what
            + " need "
            + Words.gibibytes((long) bytes)
            + " or more, but "
            + (bytes <= 0.9 * GIB * (double) advisedGib
                ? "the Java heap has "
                    + Words.gibibytes(Runtime.getRuntime().maxMemory())
                    + "; raise it, as in JAVA_OPTS=-Xmx"
                    + advisedGib
                    + "g"
                : "this machine has " + Words.gibibytes(machine) + "; use a larger machine")
            + otherwise);
  }
}
