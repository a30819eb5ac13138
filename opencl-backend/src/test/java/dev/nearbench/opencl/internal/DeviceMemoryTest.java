package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.BackendException;
import dev.nearbench.BackendOptions;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.SmokeCases;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.gpu.internal.GpuEngines;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.internal.backend.Engines;
import dev.nearbench.internal.backend.StandardBackend;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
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

  /** The device claims gigabytes, as one does whose memory another program has taken. */
  @Test
  void anIndexThatDoesNotFitAfterAllIsStreamed() {
    AtomicLong refusals = new AtomicLong();
    Device crowded =
        Intercepted.withArguments(
            Device.class,
            Intercepted.device((method, real) -> real.call()),
            (method, arguments, real) -> {
              if (method.equals("allocate") && (long) arguments[0] > 3 << 20) {
                refusals.incrementAndGet();
                throw new DeviceMemoryException("full");
              }
              return real.call();
            });
    Points data = Shape.UNIFORM.draw(20_000, 64, new SplittableRandom(1));
    Points queries = Shape.UNIFORM.draw(3, 64, new SplittableRandom(2));
    try (Backend small = Intercepted.backend(crowded, BackendOptions.defaults());
        KnnIndex index = small.bruteForce(data)) {
      KnnReference reference = new KnnReference(data, queries, Metric.L2);
      reference.check(index.search(queries, 4), reference.answer(4, 3));
    }
    assertThat(refusals).hasPositiveValue();
  }

  @Test
  void oneOfTwoDevicesThatFailsPartWayEndsTheSearchAndLeaksNothing() {
    AtomicInteger launchesLeft = new AtomicInteger(Integer.MAX_VALUE);
    Intercepted.Handler failing =
        (method, real) -> {
          if (method.equals("launch") && launchesLeft.decrementAndGet() < 0) {
            throw new BackendException("the card fell off the bus");
          }
          return real.call();
        };
    BackendOptions options = BackendOptions.defaults().withMemoryBytes(8 << 20);
    List<Engines> devices =
        Stream.<Intercepted.Handler>of(
                (method, real) -> real.call(),
                (method, real) ->
                    method.equals("load")
                        ? Intercepted.of(
                            Device.Kernels.class, (Device.Kernels) real.call(), failing)
                        : real.call())
            .<Engines>map(
                each -> new GpuEngines(Intercepted.device(each), options, Optional.empty()))
            .toList();
    Points data = Shape.UNIFORM.draw(60_000, 64, new SplittableRandom(1));
    Points queries = Shape.UNIFORM.draw(3, 64, new SplittableRandom(2));
    try (Backend pair = new StandardBackend("opencl+opencl", devices)) {
      try (KnnIndex index = pair.bruteForce(data)) {
        int atStart = launchesLeft.get();
        int[] before = index.search(queries, 4).ids();
        int needed = atStart - launchesLeft.get();
        for (int launches = 0; launches < needed; launches += 1 + needed / 8) {
          launchesLeft.set(launches);
          assertThatThrownBy(() -> index.search(queries, 4))
              .hasMessage("the card fell off the bus");
        }
        launchesLeft.set(Integer.MAX_VALUE);
        assertThat(index.search(queries, 4).ids()).isEqualTo(before);
      }
      devices.forEach(each -> assertThat(each.gauges().orElseThrow().usedBytes()).isZero());
    }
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
