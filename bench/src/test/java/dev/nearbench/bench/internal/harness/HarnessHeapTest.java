package dev.nearbench.bench.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import org.junit.jupiter.api.Test;

class HarnessHeapTest {
  private static final String MAX_FREE = "MaxHeapFreeRatio";

  @Test
  void theMemoryOfDiscardedDataIsGivenBackDespiteTheLaunchersOption() {
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    String usual = jvm.getVMOption(MAX_FREE).getValue();
    jvm.setVMOption(MAX_FREE, "100");
    try {
      long withData = heapWithData();
      HarnessHeap.shrink();
      assertThat(Runtime.getRuntime().totalMemory()).isLessThan(withData - (128 << 20));
      assertThat(jvm.getVMOption(MAX_FREE).getValue()).isEqualTo("100");
    } finally {
      jvm.setVMOption(MAX_FREE, usual);
    }
  }

  private static long heapWithData() {
    byte[][] data = new byte[4096][1 << 16];
    long bytes = Runtime.getRuntime().totalMemory();
    Reference.reachabilityFence(data);
    return bytes;
  }
}
