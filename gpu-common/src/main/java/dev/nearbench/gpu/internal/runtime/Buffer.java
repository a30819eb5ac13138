package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.gpu.internal.device.Device;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A share in a block of pooled device memory, which returns to the pool with its last share. */
public final class Buffer implements AutoCloseable {
  private final BufferPool pool;
  private final BufferPool.Block block;
  private final AtomicInteger shares;
  private final AtomicBoolean closed = new AtomicBoolean();

  Buffer(BufferPool pool, BufferPool.Block block, AtomicInteger shares) {
    this.pool = pool;
    this.block = block;
    this.shares = shares;
    shares.incrementAndGet();
  }

  /** Returns another share in the same memory, to be closed on its own. */
  public Buffer share() {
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
