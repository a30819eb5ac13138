package dev.nearbench.internal;

import java.lang.management.ManagementFactory;

/**
 * A result's longs, in pages. Java clears a new array on one thread, which takes several times as
 * long as a device needs to fill it; pages can be made by several threads at once.
 *
 * <p>A page is just under a whole number of G1's regions. G1 never copies such an array and soon
 * reuses its memory, whereas shorter ones would send the young generation through ever fresh
 * memory.
 */
public final class LongPages {
  /** What crosses the bus at a time: just under 2 MiB, with an array's header. */
  public static final int SLICE = (256 << 10) - 4;

  /** The JVM option that lets a page be one slice, cleared while others are on the bus. */
  public static final String SMALL_REGIONS = "-XX:G1HeapRegionSize=2m";

  /** Sixteen slices fill the largest region that G1 chooses by itself. */
  private static final int LARGE_SHIFT = 4;

  private final long[][] pages;
  private final int size;

  /** A page has two to this power slices. */
  private final int shift;

  private LongPages(long[][] pages, int size, int shift) {
    this.pages = pages;
    this.size = size;
    this.shift = shift;
  }

  /** Returns an array as one page, with no copy. */
  public static LongPages of(long[] all) {
    return new LongPages(new long[][] {all}, all.length, 0);
  }

  /** Returns a result that must be filled through {@link #into} before it is read. */
  public static LongPages unfilled(int size) {
    return unfilled(size, size <= SLICE || Heap.HAS_SMALL_REGIONS);
  }

  static LongPages unfilled(int size, boolean small) {
    int shift = small ? 0 : LARGE_SHIFT;
    return new LongPages(new long[Sizes.ceilDiv(size, SLICE << shift)][], size, shift);
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    if (pages.length == 1) {
      return pages[0][index];
    }
    int page = pageOf(index);
    return pages[page][index - start(page)];
  }

  /** Returns whether there are several pages, of one slice each. */
  public boolean hasSmallPages() {
    return shift == 0 && pages.length > 1;
  }

  public int pageOf(int index) {
    return (index / SLICE) >> shift;
  }

  /** Makes a page ahead of its first copy, unless it is there. One thread may do so for each. */
  public void make(int page) {
    if (pages[page] == null) {
      pages[page] = new long[Math.min(SLICE << shift, size - start(page))];
    }
  }

  /**
   * Returns the copy from a staging area into the pages, from an offset on. Each call must keep to
   * one slice, and have its page alone unless that is made.
   */
  public HeapCopies.Copy into(int offset) {
    return (staged, first, count) -> {
      int page = pageOf(offset + first);
      make(page);
      staged.asLongBuffer().get(pages[page], offset + first - start(page), count);
    };
  }

  private int start(int page) {
    return page * (SLICE << shift);
  }

  /** Asks the JVM once, when the first long result needs to know. */
  private static final class Heap {
    static final boolean HAS_SMALL_REGIONS =
        ManagementFactory.getRuntimeMXBean().getInputArguments().contains(SMALL_REGIONS);
  }
}
