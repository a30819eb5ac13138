package dev.nearbench.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.Backends;
import dev.nearbench.conformance.internal.ConformanceTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CpuConformanceTest {
  /** Whether the Vector API is absent, as it is for a library user who does not ask for it. */
  private static final boolean PLAIN = Boolean.getBoolean("nearbench.test.plain");

  @TestFactory
  Stream<DynamicTest> serial() {
    return ConformanceTests.of("cpu-serial");
  }

  @TestFactory
  Stream<DynamicTest> parallel() {
    return ConformanceTests.of("cpu-parallel");
  }

  @Test
  void usesSimdExactlyWhenTheModuleIsThere() {
    assertThat(Backends.status("cpu-serial").requireUsable().driver())
        .contains(PLAIN ? "plain loops" : "-bit vectors");
  }

  @Test
  void bestIsParallelWithoutTheGpuModules() {
    try (Backend best = Backends.best()) {
      assertThat(best.name()).isEqualTo("cpu-parallel");
    }
    assertThatThrownBy(() -> Backends.open("cuda"))
        .isInstanceOf(BackendException.class)
        .hasMessageContaining("dev.nearbench:cuda-backend");
  }
}
