package dev.nearbench;

import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable settings for one search. */
public final class SearchOptions {
  private static final SearchOptions DEFAULTS = new SearchOptions(null);

  private final @Nullable BitSet allowed;

  private SearchOptions(@Nullable BitSet allowed) {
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
    return new SearchOptions((BitSet) ids.clone());
  }

  /** Returns a copy of the allowed ids, if they are restricted. */
  public Optional<BitSet> allowed() {
    return Optional.ofNullable(allowed).map(ids -> (BitSet) ids.clone());
  }
}
