package dev.nearbench.internal.search;

import dev.nearbench.SearchOptions;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@link SearchOptions#withAllowed} by an index over the allowed points alone, so a filter
 * costs no recall and no engine knows of it. The index of the last filter is kept. Filtered
 * searches take turns.
 */
public final class FilterCache {
  private final Searcher whole;
  private BitSet allowed = new BitSet();
  private int[] ids = {};
  private @Nullable Searcher part;

  public FilterCache(Searcher whole) {
    this.whole = whole;
  }

  /** Returns the searcher of all the points. */
  public Searcher whole() {
    return whole;
  }

  /** Returns the allowed ids, if they leave out any of {@code size} points. */
  static Optional<BitSet> filterOf(SearchOptions options, int size) {
    Optional<BitSet> allowed = options.allowed();
    if (allowed.isPresent() && allowed.get().length() > size) {
      throw new IllegalArgumentException(
          "the id "
              + (allowed.get().length() - 1)
              + " is allowed but n is "
              + size
              + "; allow ids from 0 to n - 1");
    }
    return allowed.filter(ids -> ids.cardinality() < size);
  }

  /**
   * Runs a search of one or more allowed points.
   *
   * @param search gets their searcher, and the id in the whole index of each of its rows. Those
   *     ascend, so ties keep their order
   */
  synchronized <T> T search(BitSet filter, BiFunction<Searcher, int[], T> search) {
    if (part == null || !allowed.equals(filter)) {
      releasePart();
      allowed = filter;
      ids = filter.stream().toArray();
      part = whole.restrictedTo(ids);
    }
    return search.apply(part, ids);
  }

  /** Frees both indexes. */
  public synchronized void release() {
    releasePart();
    whole.release();
  }

  private void releasePart() {
    if (part != null) {
      part.release();
      part = null;
    }
  }
}
