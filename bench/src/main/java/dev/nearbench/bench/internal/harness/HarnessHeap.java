package dev.nearbench.bench.internal.harness;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * The heap of the JVM that starts the forks. The launcher keeps it from shrinking, so after a large
 * reference it would hold memory that the fork needs.
 */
final class HarnessHeap {
  private static final String MIN_FREE = "MinHeapFreeRatio";
  private static final String MAX_FREE = "MaxHeapFreeRatio";

  private HarnessHeap() {}

  /** Collects the garbage, and gives the free memory back to the system. */
  static void shrink() {
    HotSpotDiagnosticMXBean jvm;
    try {
      jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    } catch (IllegalArgumentException notHotSpot) {
      return;
    }
    String minFree = jvm.getVMOption(MIN_FREE).getValue();
    String maxFree = jvm.getVMOption(MAX_FREE).getValue();
    // The minimum may never exceed the maximum, which fixes the order of these calls.
    jvm.setVMOption(MIN_FREE, "0");
    jvm.setVMOption(MAX_FREE, "10");
    System.gc();
    jvm.setVMOption(MAX_FREE, maxFree);
    jvm.setVMOption(MIN_FREE, minFree);
  }
}
