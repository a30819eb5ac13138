package dev.nearbench;

import java.util.OptionalInt;

/** Immutable settings for {@link Backend#ivf}. */
public final class IvfOptions {
  private static final IvfOptions DEFAULTS = new IvfOptions(OptionalInt.empty(), 1);

  private final OptionalInt lists;
  private final long seed;

  private IvfOptions(OptionalInt lists, long seed) {
    this.lists = lists;
    this.seed = seed;
  }

  /** Returns the options of an index that is given none. */
  public static IvfOptions defaults() {
    return DEFAULTS;
  }

  /** Sets the number of lists. The index has fewer if the data cannot fill them. */
  public IvfOptions withLists(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("lists is " + count + "; use 1 or more");
    }
    return new IvfOptions(OptionalInt.of(count), seed);
  }

  /** Sets the seed from which the lists are trained. By default it is 1. */
  public IvfOptions withSeed(long other) {
    return new IvfOptions(lists, other);
  }

  /**
   * Returns the lists to train for so many points: as set, or else about twice their square root.
   */
  public int lists(int points) {
    return Math.min(points, lists.orElse((int) Math.round(2 * Math.sqrt(points))));
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }
}
