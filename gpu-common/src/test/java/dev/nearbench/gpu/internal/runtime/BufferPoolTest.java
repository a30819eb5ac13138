package dev.nearbench.gpu.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.DeviceMemoryException;
import dev.nearbench.gpu.internal.device.Device;
import org.junit.jupiter.api.Test;

class BufferPoolTest {
  private static final long CAPACITY = 10_000;

  private long used;
  private int allocations;
  private final BufferPool pool =
      new BufferPool(this::allocate, CAPACITY, CAPACITY, Long.MAX_VALUE);

  @Test
  void releasedMemoryIsReused() {
    pool.take(4000).close();
    pool.take(3990).close();
    assertThat(allocations).isEqualTo(1);
  }

  @Test
  void idleMemoryMakesWayForALargerBuffer() {
    pool.take(4096).close();
    pool.take(8192);
    assertThat(used).isEqualTo(8192);
    assertThatThrownBy(() -> pool.take(4096)).isInstanceOf(DeviceMemoryException.class);
    pool.close();
    assertThat(used).isZero();
  }

  private Device.Memory allocate(long bytes) {
    if (used + bytes > CAPACITY) {
      throw new DeviceMemoryException("full");
    }
    allocations++;
    used += bytes;
    return () -> used -= bytes;
  }
}
