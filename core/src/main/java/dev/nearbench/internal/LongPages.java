package dev.nearbench.internal;

/**
 * A long array in pages of one device transfer each. Java zeroes a new array on one thread, which
 * takes several times as long as a device needs to fill it. Pages can be allocated by several
 * threads at once, while earlier pages are being transferred.
 */
public final class LongPages {
  /** The longs in a page: just under 2 MiB, so that with its header it fills whole G1 regions. */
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

  /** Allocates a page unless it exists. Two threads must not do so for the same page at once. */
  public void make(int page) {
    if (pages[page] == null) {
      pages[page] = new long[Math.min(PAGE, size - page * PAGE)];
    }
  }

  /**
   * Returns the copy from a staging area into the pages, from an offset on. Each call must stay
   * within one page, and calls may share a page concurrently only once it is allocated.
   */
  public HeapCopies.Copy into(int offset) {
    return (staged, first, count) -> {
      int page = (offset + first) / PAGE;
      make(page);
      staged.asLongBuffer().get(pages[page], (offset + first) % PAGE, count);
    };
  }

  /** Changes an element of a page that exists. */
  public void set(int index, long value) {
    if (pages.length == 1) {
      pages[0][index] = value;
    } else {
      pages[index / PAGE][index % PAGE] = value;
    }
  }
}
