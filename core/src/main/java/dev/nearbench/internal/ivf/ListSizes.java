package dev.nearbench.internal.ivf;

import dev.nearbench.internal.Sizes;
import java.util.stream.IntStream;

/** The sizes of an inverted file's lists, and the bounds that they set on a search. */
public final class ListSizes {
  private final int[] starts;
  private final int[] wholeStarts;
  private final int[] ascending;
  private final int[] wholeAscending;

  /** Takes the first position of each list, and then the number of points. */
  public ListSizes(int[] starts) {
    this(starts, starts);
  }

  /** Takes those of a shard, and of the whole index. */
  public ListSizes(int[] starts, int[] wholeStarts) {
    this.starts = starts;
    this.wholeStarts = wholeStarts;
    ascending = IntStream.range(0, starts.length - 1).map(this::size).sorted().toArray();
    wholeAscending = IntStream.range(0, starts.length - 1).map(this::wholeSize).sorted().toArray();
  }

  /** Returns the size of a list in the whole index, which decides how many a query probes. */
  public int wholeSize(int list) {
    return wholeStarts[list + 1] - wholeStarts[list];
  }

  public int lists() {
    return ascending.length;
  }

  public int start(int list) {
    return starts[list];
  }

  public int size(int list) {
    return starts[list + 1] - starts[list];
  }

  public int largest() {
    return ascending[ascending.length - 1];
  }

  /**
   * Returns the most lists that a query can need: those asked for, or as many as surely hold k
   * points.
   */
  public int maxProbes(int wanted, int k) {
    int lists = 0;
    for (int held = 0; held < k; lists++) {
      held += wholeAscending[lists];
    }
    return Math.max(wanted, lists);
  }

  /** Returns the most blocks of some size that the lists of such a query are cut into. */
  public int maxBlocks(int wanted, int k, int blockSize) {
    // The lists before the last that it needs hold fewer than k points.
    long further = (long) maxProbes(1, k) + k / blockSize + Sizes.ceilDiv(largest(), blockSize);
    return (int) Math.max(blocksOfLargest(wanted, blockSize), further);
  }

  /** Returns the blocks of some size that so many of the largest lists are cut into. */
  public int blocksOfLargest(int count, int blockSize) {
    int blocks = 0;
    for (int rank = lists() - count; rank < lists(); rank++) {
      blocks += Sizes.ceilDiv(ascending[rank], blockSize);
    }
    return blocks;
  }

  /** Returns the list of each id, given the id at each position. */
  public int[] listsOf(int[] ids) {
    int[] lists = new int[ids.length];
    for (int list = 0; list < lists(); list++) {
      for (int position = starts[list]; position < starts[list + 1]; position++) {
        lists[ids[position]] = list;
      }
    }
    return lists;
  }
}
