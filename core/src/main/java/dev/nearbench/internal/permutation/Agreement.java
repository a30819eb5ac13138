package dev.nearbench.internal.permutation;

import dev.nearbench.internal.Sizes;

/**
 * How a search scores objects, and how the inverted file that it reads is laid out.
 *
 * <p>A pivot's weight in a prefix is the prefix length minus its rank. An object's agreement with a
 * query is the sum, over the pivots that both list, of the product of the two weights. Its level is
 * the agreement shifted down to 12 bits, so that one histogram finds the best objects; the lower id
 * wins among equal levels.
 *
 * <p>The objects are in blocks, whose sums fit fast memory. Each block has a posting list for each
 * pivot. A posting holds the object's place in the block in its low {@link #BLOCK_BITS} bits, and
 * the pivot's weight above them.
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

  /** Returns the right shift that turns an agreement into a level. */
  public int shift() {
    long maxAgreement = prefix * (prefix + 1L) * (2 * prefix + 1) / 6;
    return Long.SIZE - Long.numberOfLeadingZeros(maxAgreement / LEVELS);
  }
}
