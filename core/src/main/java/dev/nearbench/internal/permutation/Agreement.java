package dev.nearbench.internal.permutation;

import dev.nearbench.internal.Sizes;

/**
 * How a search scores objects, and how the inverted file that it reads is laid out.
 *
 * <p>A pivot weighs the length of a prefix less its rank there. An object's agreement with a query
 * is the sum, over the pivots that both list, of the product of the two weights. Its level is that
 * cut to 12 bits, so that one histogram finds the best; the lower id wins among equal levels.
 *
 * <p>The objects are in blocks, whose sums fit fast memory. Each block has a list for each pivot. A
 * posting is the pivot's weight, above the object's place in the block.
 */
public record Agreement(int size, int pivots, int prefix) {
  public static final int BLOCK_BITS = 12;
  public static final int BLOCK = 1 << BLOCK_BITS;
  public static final int LEVELS = 1 << 12;

  public int blocks() {
    return Sizes.ceilDiv(size, BLOCK);
  }

  public long lists() {
    return (long) blocks() * pivots;
  }

  /** Returns the bits that a level drops. */
  public int shift() {
    long greatest = prefix * (prefix + 1L) * (2 * prefix + 1) / 6;
    return Long.SIZE - Long.numberOfLeadingZeros(greatest / LEVELS);
  }
}
