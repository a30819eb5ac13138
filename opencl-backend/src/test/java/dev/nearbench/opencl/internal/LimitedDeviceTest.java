package dev.nearbench.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Density;
import dev.nearbench.PhaseListener;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.conformance.internal.support.Tag;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.gpu.internal.device.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The kernels on devices with limits that PoCL does not have. */
class LimitedDeviceTest {
  @TestFactory
  Stream<DynamicTest> kernelsThatAllowOnlySmallGroups() {
    return ConformanceTests.of(
        new BackendUnderTest(
            options ->
                Intercepted.backend(
                    smallGroupsOnly(Intercepted.device((method, real) -> real.call())), options)),
        ConformanceTests.tagged(Tag.SMOKE));
  }

  /** The device seems so slow that every search starts with a slice of one group. */
  @TestFactory
  Stream<DynamicTest> launchesInSlices() {
    return ConformanceTests.of(
        Intercepted.subject(
            (method, real) ->
                method.equals("launchLimits") ? new LaunchLimits(1, 1, true) : real.call()),
        ConformanceTests.tagged(Tag.SMOKE, Tag.SLICED_LAUNCH));
  }

  @Test
  void aPassOverAllPairsIsSeveralLaunchesThatReportProgress() {
    List<Double> shares = new ArrayList<>();
    PhaseListener listener =
        new PhaseListener() {
          @Override
          public void begin(String phase) {}

          @Override
          public void end(String phase) {}

          @Override
          public void progress(double share) {
            shares.add(share);
          }
        };
    try (BackendUnderTest subject =
            Intercepted.subject(
                (method, real) ->
                    method.equals("launchLimits") ? new LaunchLimits(1e6, 1, true) : real.call());
        Backend backend = subject.open(BackendOptions.defaults().withListener(listener))) {
      backend
          .densityPeaks(
              Shape.UNIFORM.draw(2000, 32, new SplittableRandom(1)), Density.GAUSSIAN.withCutoff(1))
          .close();
    }
    assertThat(shares).anyMatch(share -> share > 0 && share < 1);
  }

  /**
   * Kernels in groups of over 64 say that they do not fit, and fail if they are launched anyway.
   */
  private static Device smallGroupsOnly(Device device) {
    return Intercepted.withArguments(
        Device.class,
        device,
        (method, arguments, real) -> {
          if (!method.equals("load") || ((Program) arguments[0]).threads() <= Program.SMALL_GROUP) {
            return real.call();
          }
          return Intercepted.of(
              Device.Kernels.class,
              null,
              (call, unused) -> {
                assertThat(call).as("the only call to kernels that do not fit").isEqualTo("fit");
                return false;
              });
        });
  }
}
