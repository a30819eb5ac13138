package dev.nearbench.internal.permutation;

import dev.nearbench.Backend;
import java.util.function.Supplier;

/** A backend's side of hybrid construction. */
public interface PrefixWork {

  /** Holds the pivots, ready for chunk after chunk. */
  interface Ranker extends AutoCloseable {
    /** Writes the prefixes of some rows to their places among those of all. */
    void rank(int first, int count, int[] entries);

    @Override
    default void close() {}
  }

  static PrefixWork of(Backend backend) {
    return ((PermutingBackend) backend).prefixWork();
  }

  /** Marks a phase, during which other threads may use the backend. */
  <T> T phase(String name, Supplier<T> step);

  int[] choosePivots(PrefixPlan plan, HostRows rows);

  Ranker ranker(PrefixPlan plan, HostRows rows, int[] pivots);
}
