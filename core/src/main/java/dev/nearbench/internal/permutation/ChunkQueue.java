package dev.nearbench.internal.permutation;

import java.util.concurrent.atomic.AtomicLong;

/** A range of rows that threads draw in chunks. */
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

  /** Ranks chunks until none is left. */
  void drain(PrefixWork.Ranker ranker, int[] entries) {
    for (long first = next.getAndAdd(chunk); first < end; first = next.getAndAdd(chunk)) {
      ranker.rank((int) first, (int) Math.min(chunk, end - first), entries);
    }
  }

  void abandon() {
    next.set(end);
  }
}
