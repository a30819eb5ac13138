package dev.nearbench.internal.permutation;

import dev.nearbench.internal.rows.RowSource;
import java.util.function.Supplier;

/** A backend's side of hybrid construction: rows go in, and their prefixes come out. */
public interface PrefixEngine {
  /** Holds the pivots, ready for chunk after chunk. */
  interface Ranker extends AutoCloseable {
    /** Writes each row's prefix to {@code entries}, at the row times the prefix length. */
    void rank(int first, int count, int[] entries);

    @Override
    default void close() {}
  }

  /** Marks a phase, during which other threads may use the backend. */
  <T> T phase(String name, Supplier<T> step);

  int[] choosePivots(PrefixPlan plan, RowSource rows);

  Ranker ranker(PrefixPlan plan, RowSource rows, int[] pivots);
}
