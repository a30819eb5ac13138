package dev.nearbench.internal.dynamic;

import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import java.util.List;

/**
 * What a backend does with runs: sorted entries that never change. Lists of runs are oldest first,
 * and among equal keys the older entry comes first. Arguments have been checked.
 *
 * @param <R> the backend's form of a run
 */
public interface RunEngine<R extends RunEngine.Run> {
  /** Sorted entries, ready to be searched. */
  interface Run {
    int size();

    void release();
  }

  /** Returns a new run of all the entries of some runs and a batch, which are left as they are. */
  R join(List<R> runs, KeyArray batch, Insertion insertion);

  /** Returns each key's answer, as {@link PackedLookups} holds it. */
  Held<LongPages> lookup(List<R> runs, KeyArray keys, QueryOrder order);

  Held<int[]> count(List<R> runs, KeyArray lows, KeyArray highs, QueryOrder order);

  Held<Ranges> report(List<R> runs, KeyArray lows, KeyArray highs, QueryOrder order);
}
