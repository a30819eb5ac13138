package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.internal.DeviceLimitException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Run in a JVM of its own, in which PoCL imitates one of Apple's GPUs: it flushes subnormals, and
 * allows groups of 256 with 32 KB of local memory. This hides float64 as well.
 */
class AppleLikeCheck {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of(subject(), ConformanceTests.tagged(Tag.SMOKE, Tag.ZERO_DISTANCE));
  }

  @Test
  void dataThatTheDeviceCannotTellApartIsRefusedButRoundingNoiseIsNot() {
    try (BackendUnderTest subject = subject()) {
      Backend backend = subject.backend();
      assertThatThrownBy(() -> backend.bruteForce(Shape.points(1, 1, 3e-24f, 2e-24f)))
          .isInstanceOf(DeviceLimitException.class)
          .hasMessageContaining("scale the data up");
      Points noisy = Shape.points(2, 6e-17f, 0, 1, 1e-33f, 3, 1e-42f);
      assertThat(backend.bruteForce(noisy).selfJoin(1).ids()).containsExactly(1, 0, 1);
    }
  }

  private static BackendUnderTest subject() {
    return Intercepted.subject(
        (method, real) -> {
          if (!method.equals("limits")) {
            return real.call();
          }
          Device.Limits limits = (Device.Limits) real.call();
          return new Device.Limits(
              limits.groupSize(),
              limits.allocationBytes(),
              false,
              false,
              limits.localBytes(),
              false);
        });
  }
}
