package dev.nearbench;

import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Immutable settings for one search. */
public final class SearchOptions {
  private static final SearchOptions DEFAULTS = new SearchOptions(null, OptionalInt.empty());

  private final @Nullable BitSet allowed;
  private final OptionalInt effort;

  private SearchOptions(@Nullable BitSet allowed, OptionalInt effort) {
    this.effort = effort;
    this.allowed = allowed;
  }

  /** Returns the options of a search that is given none. */
  public static SearchOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Lets a search return only the points whose ids are set; the set is copied. An exact index stays
   * exact, and an approximate one loses no recall. The first search with a set indexes its points,
   * and later searches with an equal set reuse that work.
   */
  public SearchOptions withAllowed(BitSet ids) {
    return new SearchOptions((BitSet) ids.clone(), effort);
  }

  /**
   * Sets how hard an approximate index searches: the probes of an inverted file, or the candidates
   * of a permutation index. {@link KnnIndex#calibrate} finds it for a recall. With {@link
   * Integer#MAX_VALUE}, every index is exact.
   */
  public SearchOptions withEffort(int value) {
    if (value < 1) {
      throw new IllegalArgumentException("effort is " + value + "; use 1 or more");
    }
    return new SearchOptions(allowed, OptionalInt.of(value));
  }

  /** Returns the effort, unless it is left to the index. */
  public OptionalInt effort() {
    return effort;
  }

  /** Returns a copy of the allowed ids, if they are restricted. */
  public Optional<BitSet> allowed() {
    return Optional.ofNullable(allowed).map(ids -> (BitSet) ids.clone());
  }
}
