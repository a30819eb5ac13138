package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.DeviceMemoryException;
import dev.nearbench.gpu.internal.device.Device;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;

/**
 * Keeps released device memory for reuse, since allocating it can take longer than a search. A
 * block may be reused while queued work still reads it, which is safe within one stream.
 */
final class BufferPool implements AutoCloseable {
  private static final long MIN_BYTES = 512;

  private final LongFunction<Device.Memory> allocator;
  private final long largestBytes;
  private final long idleLimit;
  private final long totalLimit;
  private final Set<Block> owned = new HashSet<>();
  private final Deque<Block> idle = new ArrayDeque<>();
  private long idleBytes;
  private long usedBytes;
  private long peakBytes;

  record Block(Device.Memory memory, long bytes) {}

  /** {@code totalLimit} bounds the blocks in use and the idle ones together. */
  BufferPool(
      LongFunction<Device.Memory> allocator, long largestBytes, long idleLimit, long totalLimit) {
    this.totalLimit = totalLimit;
    this.allocator = allocator;
    this.largestBytes = largestBytes;
    this.idleLimit = idleLimit;
  }

  /** Returns a buffer of undefined content, at most an eighth larger than asked for. */
  synchronized Buffer take(long bytes) {
    if (bytes > largestBytes) {
      throw new DeviceMemoryException(
          "a buffer of "
              + bytes
              + " bytes is needed, but the device allows "
              + largestBytes
              + " in one; use fewer points, or a device with more memory");
    }
    long step = Math.max(MIN_BYTES, Long.highestOneBit(bytes) / 8);
    long rounded = Math.min(largestBytes, Math.max(1, (bytes + step - 1) / step) * step);
    for (Iterator<Block> blocks = idle.descendingIterator(); blocks.hasNext(); ) {
      Block block = blocks.next();
      if (block.bytes() == rounded) {
        blocks.remove();
        idleBytes -= rounded;
        return lend(block);
      }
    }
    if (rounded > totalLimit - usedBytes) {
      throw new DeviceMemoryException(
          "a buffer of "
              + bytes
              + " bytes is needed, but "
              + usedBytes
              + " of the "
              + totalLimit
              + " allowed on the device are in use; raise the limit, or use fewer points");
    }
    trimTo(totalLimit - usedBytes - rounded);
    Block block = new Block(allocate(rounded), rounded);
    owned.add(block);
    return lend(block);
  }

  synchronized long usedBytes() {
    return usedBytes;
  }

  /** Returns the most that has been lent at once. */
  synchronized long peakBytes() {
    return peakBytes;
  }

  synchronized void giveBack(Block block) {
    if (owned.contains(block)) {
      usedBytes -= block.bytes();
      idle.addLast(block);
      idleBytes += block.bytes();
      trimTo(idleLimit);
    }
  }

  /** Frees every block, also those in use. */
  @Override
  public synchronized void close() {
    owned.forEach(block -> block.memory().free());
    owned.clear();
    idle.clear();
  }

  private Buffer lend(Block block) {
    usedBytes += block.bytes();
    peakBytes = Math.max(peakBytes, usedBytes);
    return new Buffer(this, block, new AtomicInteger(1));
  }

  private Device.Memory allocate(long bytes) {
    try {
      return allocator.apply(bytes);
    } catch (DeviceMemoryException e) {
      trimTo(0);
      return allocator.apply(bytes);
    }
  }

  private void trimTo(long bytes) {
    while (idleBytes > bytes) {
      Block oldest = idle.removeFirst();
      idleBytes -= oldest.bytes();
      owned.remove(oldest);
      oldest.memory().free();
    }
  }
}
