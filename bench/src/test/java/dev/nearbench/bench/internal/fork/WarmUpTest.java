package dev.nearbench.bench.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

/** On a made-up clock and JIT compiler. */
class WarmUpTest {
  private long nowMs;

  @Test
  void steadyWorkIsSoonDone() {
    assertThat(warmUp(() -> 2, 0)).isTrue();
    assertThat(nowMs).isBetween(600L, 700L);
  }

  @Test
  void aLevelTimeIsNotTrustedWhileACompilationIsUnderWay() {
    assertThat(warmUp(() -> nowMs < 9000 ? 400 : 2, 9000)).isTrue();
    assertThat(nowMs).isBetween(9400L, 10_500L);
  }

  @Test
  void itGoesOnWhileTheTimeFalls() {
    assertThat(warmUp(() -> Math.max(1, 150 * Math.pow(0.5, nowMs / 1000.0)), 0)).isTrue();
    assertThat(nowMs).isGreaterThan(7000);
  }

  @Test
  void itGivesUpAtTheDeadline() {
    assertThat(warmUp(() -> 2, Long.MAX_VALUE)).isFalse();
    assertThat(nowMs).isBetween(30_000L, 30_300L);
  }

  @Test
  void oneLongCallIsEnough() {
    assertThat(warmUp(() -> 40_000, 0)).isTrue();
    assertThat(nowMs).isEqualTo(40_000);
  }

  @Test
  void thisJvmComesToRest() {
    assertThat(
            WarmUp.ofThisJvm()
                .run(
                    () -> {
                      LockSupport.parkNanos(1_000_000);
                      return 1;
                    },
                    Long.MAX_VALUE))
        .isTrue();
  }

  private boolean warmUp(DoubleSupplier callMs, long compiledAtMs) {
    // The JVM adds a compilation's time to its total only when it ends.
    return new WarmUp(
            () -> nowMs, () -> nowMs < compiledAtMs ? 0 : compiledAtMs, () -> nowMs < compiledAtMs)
        .run(
            () -> {
              double ms = callMs.getAsDouble();
              nowMs += (long) Math.ceil(ms);
              return ms;
            },
            30_000);
  }
}
