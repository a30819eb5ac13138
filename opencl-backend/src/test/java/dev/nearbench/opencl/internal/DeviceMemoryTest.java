package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.KnnIndex;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.SmokeCases;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.internal.backend.StandardBackend;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The portable GPU code on a device whose memory is counted, and can be made to run out. */
class DeviceMemoryTest {
  private int allocations;
  private int room = Integer.MAX_VALUE;
  private Backend backend;

  @BeforeEach
  void open() {
    Device rationed =
        Intercepted.device(
            (method, real) -> {
              if (method.equals("allocate") && allocations++ >= room) {
                throw new DeviceMemoryException("full");
              }
              return real.call();
            });
    backend = Intercepted.backend(rationed, BackendOptions.defaults());
  }

  @AfterEach
  void close() {
    Optional.ofNullable(backend).ifPresent(Backend::close);
  }

  /** A refusal empties the pool, so the next attempt meets the same allocations and one more. */
  @Test
  void runningOutAtAnyAllocationLeaksNothingAndLeavesTheBackendUsable() {
    BackendUnderTest subject = new BackendUnderTest(options -> backend);
    int refusals = 0;
    for (ConformanceCase each : SmokeCases.all()) {
      for (int allowed = 0; ; allowed++) {
        room = allocations + allowed;
        try {
          each.body().accept(subject);
          break;
        } catch (DeviceMemoryException e) {
          refusals++;
        } finally {
          assertThat(StandardBackend.of(backend).gauges().orElseThrow().usedBytes())
              .as("%s with %d allocations", each.name(), allowed)
              .isZero();
        }
      }
    }
    assertThat(refusals).isGreaterThan(SmokeCases.all().size());
  }

  @Test
  void aDeviceThatCannotOpenAStreamIsClosed() {
    List<String> calls = new ArrayList<>();
    Device full =
        Intercepted.device(
            (method, real) -> {
              calls.add(method);
              if (method.equals("openStream")) {
                throw new DeviceMemoryException("full");
              }
              return real.call();
            });
    assertThatThrownBy(() -> Intercepted.backend(full, BackendOptions.defaults()))
        .hasMessage("full");
    assertThat(calls).endsWith("close");
  }

  @Test
  void tenThousandCyclesTakeNoMoreMemoryThanTheFirst() {
    Points points = Points.of(new float[] {0, 1, 3}, 1);
    int first = 0;
    for (int cycle = 0; cycle < 10_000; cycle++) {
      try (KnnIndex index = backend.kdTree(points)) {
        assertThat(index.selfJoin(1).ids()).containsExactly(1, 0, 1);
      }
      first = cycle == 0 ? allocations : first;
    }
    assertThat(allocations).isEqualTo(first);
    assertThat(StandardBackend.of(backend).gauges().orElseThrow().usedBytes()).isZero();
  }
}
