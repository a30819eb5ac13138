package dev.nearbench.bench.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HarnessHeapTest {
  @Test
  void theMemoryOfDiscardedDataIsGivenBack() {
    HarnessHeap.shrink();
    long before = Runtime.getRuntime().totalMemory();
    long withData =
        Stream.generate(() -> new byte[1 << 16]).limit(4096).toList().stream()
            .mapToLong(unused -> Runtime.getRuntime().totalMemory())
            .max()
            .orElseThrow();
    HarnessHeap.shrink();
    assertThat(Runtime.getRuntime().totalMemory()).isLessThan((before + withData) / 2);
  }
}
