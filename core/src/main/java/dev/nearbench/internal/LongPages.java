package dev.nearbench.internal;

/**
 * A result's longs, in pages of one transfer each. Java clears a new array on one thread, which
 * takes several times as long as a device needs to fill it; pages can be made by several threads at
 * once, while others are on the bus.
 */
public final class LongPages {
  /**
   * The longs of a page: just under 2 MiB, so that with its header it fills whole regions of G1.
   */
  public static final int PAGE = (256 << 10) - 4;

  private final long[][] pages;
  private final int size;

  private LongPages(long[][] pages, int size) {
    this.pages = pages;
    this.size = size;
  }

  /** Returns an array of any length as one page, with no copy. */
  public static LongPages of(long[] all) {
    return new LongPages(new long[][] {all}, all.length);
  }

  /** Returns a result that must be filled through {@link #into} before it is read. */
  public static LongPages unfilled(int size) {
    return new LongPages(new long[Sizes.ceilDiv(size, PAGE)][], size);
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return pages.length == 1 ? pages[0][index] : pages[index / PAGE][index % PAGE];
  }

  /** Makes a page ahead of its first copy, unless it is there. One thread may do so for each. */
  public void make(int page) {
    if (pages[page] == null) {
      pages[page] = new long[Math.min(PAGE, size - page * PAGE)];
    }
  }

  /**
   * Returns the copy from a staging area into the pages, from an offset on. Each call must keep to
   * one page, and have it alone unless it is made.
   */
  public HeapCopies.Copy into(int offset) {
    return (staged, first, count) -> {
      int page = (offset + first) / PAGE;
      make(page);
      staged.asLongBuffer().get(pages[page], (offset + first) % PAGE, count);
    };
  }
}
