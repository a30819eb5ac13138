package dev.nearbench.cpu.internal.dynamic;

import dev.nearbench.QueryOrder;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Keys, or the low ends of ranges, handed to the workers in small batches. */
final class Queries {
  /** Searches that advance together: more than the cache misses that a core keeps in flight. */
  static final int BATCH = 64;

  /** Roughly what a search costs, in elements of a plain loop. */
  private static final int SEARCH_COST = 32;

  private final Workers workers;
  private final Entries keys;
  private final boolean permuted;

  /** A batch's keys, their query numbers in the caller's order, and the rows found for them. */
  static final class Batch {
    final long[] keys = new long[BATCH];
    final int[] queries = new int[BATCH];
    final int[] firsts = new int[BATCH];
    final int[] ends = new int[BATCH];
    private final long[] pastHighs = new long[BATCH];
    int count;

    /** Sets {@link #firsts} and {@link #ends} to where each range lies in a run. */
    void locate(CpuRun run, Entries highs) {
      for (int i = 0; i < count; i++) {
        pastHighs[i] = highs.key(queries[i]) + 1;
      }
      run.lowerBounds(keys, count, firsts);
      run.lowerBounds(pastHighs, count, ends);
      for (int i = 0; i < count; i++) {
        // high + 1 wraps around if high is Long.MAX_VALUE.
        ends[i] = pastHighs[i] == Long.MIN_VALUE ? run.size() : Math.max(firsts[i], ends[i]);
      }
    }
  }

  Queries(Workers workers, KeySource given, QueryOrder order) {
    this.workers = workers;
    HostKeys arrays = HostKeys.from(given).keysOnly();
    permuted = order == QueryOrder.SORTED;
    keys =
        new Entries(
            permuted
                ? new HostKeys(
                    HostKeys.copyOf(arrays).keys(), IntStream.range(0, given.size()).toArray())
                : arrays);
    if (permuted) {
      RadixSort.sort(workers, keys);
    }
  }

  void forBatches(Consumer<Batch> search) {
    workers.forRanges(
        keys.size(),
        SEARCH_COST,
        (first, end) -> {
          Batch batch = new Batch();
          for (int start = first; start < end; start += batch.count) {
            batch.count = Math.min(BATCH, end - start);
            for (int i = 0; i < batch.count; i++) {
              batch.keys[i] = keys.key(start + i);
              batch.queries[i] = permuted ? keys.value(start + i) : start + i;
            }
            search.accept(batch);
          }
        });
  }
}
