package dev.nearbench.internal;

import java.nio.LongBuffer;
import java.util.stream.IntStream;

/**
 * A result's longs, in pages. Java clears a new array on one thread, which takes several times as
 * long as a device needs to fill it; pages can be made by several threads at once.
 */
public final class LongPages {
  /**
   * Just under 32 MiB with the array's header. G1 gives such an array whole regions of its own, and
   * never copies it; shorter pages would send the young generation through ever fresh memory.
   */
  private static final int PAGE = (4 << 20) - 4;

  private final long[][] pages;

  private final int size;

  private LongPages(long[][] pages, int size) {
    this.pages = pages;

    this.size = size;
  }

  /** Returns an array as one page, with no copy. */
  public static LongPages of(long[] all) {
    return new LongPages(new long[][] {all}, all.length);
  }

  /** Returns zeros, made by the threads of the common pool. */
  public static LongPages allocate(int size) {
    return new LongPages(
        IntStream.range(0, Sizes.ceilDiv(size, PAGE))
            .parallel()
            .mapToObj(page -> new long[Math.min(PAGE, size - page * PAGE)])
            .toArray(long[][]::new),
        size);
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return pages.length == 1 ? pages[0][index] : pages[index / PAGE][index % PAGE];
  }

  /** Returns the copy from a staging area into allocated pages, from an offset on. */
  public HeapCopies.Copy into(int offset) {
    return (staged, first, count) -> {
      LongBuffer rest = staged.asLongBuffer().limit(count);
      while (rest.hasRemaining()) {
        int index = offset + first + rest.position();
        int within = index % PAGE;
        rest.get(pages[index / PAGE], within, Math.min(rest.remaining(), PAGE - within));
      }
    };
  }
}
