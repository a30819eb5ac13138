package dev.nearbench.internal;

import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.MathContext;

/** Refuses, before any work is done, what cannot fit the Java heap. */
public final class Heap {
  private static final double GIB = 1 << 30;

  private Heap() {}

  public static boolean holds(double bytes) {
    return bytes <= 0.9 * (double) Runtime.getRuntime().maxMemory();
  }

  /** Returns whether so many coordinates fit one array, and leave room for several copies. */
  public static boolean holdsEasily(long values) {
    return values <= Checks.MAX_ARRAY && holds(8.0 * Float.BYTES * (double) values);
  }

  /** Returns whether so many float64 coordinates fit one array, and an exact index of them too. */
  public static boolean holdsInFloat64(long values) {
    return values <= Checks.MAX_ARRAY && holds(5.0 * Double.BYTES * (double) values);
  }

  /** Throws unless the bytes fit. {@code otherRemedy} ends the message: empty, or ", or ...". */
  public static void check(String what, double bytes, String otherRemedy) {
    if (holds(bytes)) {
      return;
    }
    long machine = machineBytes();
    long advisedGib = (long) Math.min(Math.ceil(3 * bytes / GIB), 0.9 * (double) machine / GIB);
    throw new IllegalArgumentException(
        what
            + " need "
            + gibibytes((long) bytes)
            + " or more, but "
            + (bytes <= 0.9 * GIB * (double) advisedGib
                ? "the Java heap has "
                    + gibibytes(Runtime.getRuntime().maxMemory())
                    + "; raise it, as in JAVA_OPTS=-Xmx"
                    + advisedGib
                    + "g"
                : "this machine has " + gibibytes(machine) + "; use a larger machine")
            + otherRemedy);
  }

  /** Returns the memory of this machine, or of its container. */
  public static long machineBytes() {
    return ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
        .getTotalMemorySize();
  }

  private static String gibibytes(long bytes) {
    return new BigDecimal(bytes / GIB, new MathContext(3)).stripTrailingZeros().toPlainString()
        + " GiB";
  }
}
