package dev.nearbench;

import java.util.Objects;

/** Immutable settings for building a permutation index. */
public final class PermutationOptions {
  private static final int MAX_PIVOTS = 1 << 16;
  private static final int MAX_PREFIX = 1 << 10;

  private final int pivots;
  private final int prefix;
  private final PivotChoice choice;
  private final Selection selection;
  private final long seed;

  /** How the pivots are drawn from the data. */
  public enum PivotChoice {
    /** At random. */
    RANDOM,
    /**
     * Each as far as can be from those before it, out of a sample of 8 a pivot and at least 8,192.
     */
    FARTHEST_FIRST
  }

  /** How an object's nearest pivots are found among its distances. All give the same index. */
  public enum Selection {
    /** By selection that leaves the other pivots unsorted; the fastest. */
    TOP_K,
    /** By a sort that stops at the end of the prefix. */
    PARTIAL_SORT,
    /** By sorting all the pivots. */
    FULL_SORT
  }

  private PermutationOptions(
      int pivots, int prefix, PivotChoice choice, Selection selection, long seed) {
    this.pivots = pivots;
    this.prefix = prefix;
    this.choice = Objects.requireNonNull(choice);
    this.selection = Objects.requireNonNull(selection);
    this.seed = seed;
  }

  /** Returns 512 random pivots from the seed 1, and prefixes of 32 by top-k selection. */
  public static PermutationOptions defaults() {
    return new PermutationOptions(512, 32, PivotChoice.RANDOM, Selection.TOP_K, 1);
  }

  /** Sets the number of pivots, from 1 to 65,536. Data with fewer points has them all as pivots. */
  public PermutationOptions withPivots(int count) {
    return new PermutationOptions(
        checkRange("pivots", count, MAX_PIVOTS), prefix, choice, selection, seed);
  }

  /**
   * Sets how many pivots each object lists, from 1 to 1,024. With fewer pivots it lists them all.
   */
  public PermutationOptions withPrefix(int length) {
    return new PermutationOptions(
        pivots, checkRange("prefix", length, MAX_PREFIX), choice, selection, seed);
  }

  /** Sets how the pivots are drawn. */
  public PermutationOptions withPivotChoice(PivotChoice how) {
    return new PermutationOptions(pivots, prefix, how, selection, seed);
  }

  /** Sets how the prefixes are found. */
  public PermutationOptions withSelection(Selection how) {
    return new PermutationOptions(pivots, prefix, choice, how, seed);
  }

  /** Sets the seed that draws the pivots. */
  public PermutationOptions withSeed(long value) {
    return new PermutationOptions(pivots, prefix, choice, selection, value);
  }

  /** Returns the number of pivots. */
  public int pivots() {
    return pivots;
  }

  /** Returns the length of a prefix. */
  public int prefix() {
    return prefix;
  }

  /** Returns how the pivots are drawn. */
  public PivotChoice pivotChoice() {
    return choice;
  }

  /** Returns how the prefixes are found. */
  public Selection selection() {
    return selection;
  }

  /** Returns the seed that draws the pivots. */
  public long seed() {
    return seed;
  }

  private static int checkRange(String name, int value, int max) {
    if (value < 1 || value > max) {
      throw new IllegalArgumentException(name + " is " + value + "; use 1 to " + max);
    }
    return value;
  }
}
