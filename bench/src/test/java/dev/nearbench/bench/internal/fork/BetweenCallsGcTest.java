package dev.nearbench.bench.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class BetweenCallsGcTest {
  @Test
  void aLargeResultIsGoneBeforeTheNextCall() {
    BetweenCallsGc garbage = new BetweenCallsGc();
    WeakReference<byte[]> result = new WeakReference<>(new byte[260 << 20]);

    garbage.collectIfPiledUp();

    assertThat(result.get() == null).as("collected").isTrue();
  }
}
