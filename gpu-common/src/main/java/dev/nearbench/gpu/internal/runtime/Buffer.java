package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.Device;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A counted reference, or share, to a block of device memory. Closing the last share returns the
 * block to the pool.
 */
public final class Buffer implements AutoCloseable {
  private final BufferPool pool;
  private final BufferPool.Block block;
  private final AtomicInteger shares;
  private final AtomicBoolean closed = new AtomicBoolean();

  Buffer(BufferPool pool, BufferPool.Block block, AtomicInteger shares) {
    this.pool = pool;
    this.block = block;
    this.shares = shares;
  }

  /** Returns another share in the same memory, to be closed on its own. */
  public Buffer share() {
    // Another thread may close resident data while a call that was given it waits for its turn.
    if (shares.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw new IllegalStateException("the resident data is closed");
    }
    return new Buffer(pool, block, shares);
  }

  Device.Memory memory() {
    return block.memory();
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true) && shares.decrementAndGet() == 0) {
      pool.giveBack(block);
    }
  }
}
