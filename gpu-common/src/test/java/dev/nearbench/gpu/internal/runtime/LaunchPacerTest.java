package dev.nearbench.gpu.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.gpu.internal.device.LaunchLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a made-up device and clock. */
class LaunchPacerTest {
  private static final double RATE = 1e9;

  private final List<Double> waitedSeconds = new ArrayList<>();
  private final LaunchPacer pacer =
      new LaunchPacer(new LaunchLimits(RATE, 1, true), this::await, () -> this.nanos);
  private double queuedSeconds;
  private long nanos;

  @Test
  void shortWorkIsOneLaunchWithNoWait() {
    List<Integer> counts = new ArrayList<>();
    pacer.run(1000, 16, 1000, (first, count) -> counts.add(count));
    assertThat(counts).containsExactly(1000);
    assertThat(waitedSeconds).isEmpty();
  }

  /** The device is up to a thousand times as fast as the estimate, or five times as slow. */
  @ParameterizedTest
  @ValueSource(doubles = {0.2, 1, 1000})
  void longWorkIsCoveredOnceInShortLaunchesThatAreNotTooMany(double speed) {
    int items = 1_000_003;
    int[] next = {0};
    pacer.run(
        items,
        16,
        1e5,
        (first, count) -> {
          assertThat(first).isEqualTo(next[0]);
          assertThat(first % 16).isZero();
          next[0] += count;
          queuedSeconds += count * 1e5 / RATE / speed;
        });
    await();
    assertThat(next[0]).isEqualTo(items);
    assertThat(waitedSeconds)
        .allMatch(seconds -> seconds <= 1.01)
        .hasSizeLessThan((int) (8 + 100 / speed / 0.18));
  }

  @Test
  void manyShortLaunchesDoNotPileUp() {
    for (int launch = 0; launch < 100; launch++) {
      pacer.run(1, 1, 0.05 * RATE, (first, count) -> queuedSeconds += 0.05);
    }
    await();
    assertThat(waitedSeconds).allMatch(seconds -> seconds < 0.3);
  }

  @Test
  void anInterruptEndsTheWorkAfterTheCurrentSlice() {
    List<Integer> firsts = new ArrayList<>();
    assertThatThrownBy(
            () ->
                pacer.run(
                    1000,
                    1,
                    RATE,
                    (first, count) -> {
                      firsts.add(first);
                      Thread.currentThread().interrupt();
                    }))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(firsts).containsExactly(0);
  }

  private void await() {
    waitedSeconds.add(queuedSeconds);
    nanos += (long) (queuedSeconds * 1e9);
    queuedSeconds = 0;
  }
}
