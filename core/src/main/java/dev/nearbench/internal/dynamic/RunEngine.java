package dev.nearbench.internal.dynamic;

import dev.nearbench.Insertion;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.keys.KeySource;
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
  R join(List<R> runs, KeySource batch, Insertion insertion);

  /** Returns each key's answer, as {@link PackedLookups} holds it. */
  PendingResult<LongPages> lookup(List<R> runs, KeySource keys, QueryOrder order);

  PendingResult<int[]> count(List<R> runs, KeySource lows, KeySource highs, QueryOrder order);

  PendingResult<Ranges> report(List<R> runs, KeySource lows, KeySource highs, QueryOrder order);
}
