package dev.nearbench.internal.devices;

import java.util.concurrent.atomic.AtomicLong;

/** A range of rows from which several threads claim chunks. */
public final class ChunkQueue {
  public static final int DEFAULT_CHUNK = 1 << 14;

  private final AtomicLong next;
  private final int end;
  private final int chunk;

  public ChunkQueue(int first, int end, int chunk) {
    next = new AtomicLong(first);
    this.end = end;
    this.chunk = chunk;
  }

  /** Work on {@code count} rows from {@code first} on. */
  @FunctionalInterface
  public interface Work {
    void run(int first, int count);
  }

  /** Works on chunk after chunk, until none is left. */
  public void drain(Work work) {
    for (long first = next.getAndAdd(chunk); first < end; first = next.getAndAdd(chunk)) {
      work.run((int) first, (int) Math.min(chunk, end - first));
    }
  }

  void abandon() {
    next.set(end);
  }
}
