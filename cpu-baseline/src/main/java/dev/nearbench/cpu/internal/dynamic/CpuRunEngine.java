package dev.nearbench.cpu.internal.dynamic;

import dev.nearbench.Insertion;
import dev.nearbench.QueryOrder;
import dev.nearbench.Ranges;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.primitives.MergePath;
import dev.nearbench.cpu.internal.primitives.Scans;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.dynamic.ListedRanges;
import dev.nearbench.internal.dynamic.MergeOrder;
import dev.nearbench.internal.dynamic.PackedLookups;
import dev.nearbench.internal.dynamic.RunEngine;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;
import java.util.List;
import java.util.stream.Stream;

/** Builds and searches runs in Java arrays. */
public record CpuRunEngine(Workers workers) implements RunEngine<CpuRun> {
  @Override
  public CpuRun join(List<CpuRun> runs, KeySource batch, Insertion insertion) {
    List<CpuRun> resorted = insertion == Insertion.RESORT ? runs : List.of();
    Entries added = entries(batch);
    Entries joined = added.resized(added.size() + resorted.stream().mapToInt(CpuRun::size).sum());
    int at = 0;
    for (CpuRun run : resorted) {
      run.entries().copyTo(workers, 0, run.size(), joined, at);
      at += run.size();
    }
    added.copyTo(workers, 0, added.size(), joined, at);
    RadixSort.sort(workers, joined);
    Stream<Entries> merged = runs.stream().skip(resorted.size()).map(CpuRun::entries);
    return new CpuRun(
        MergeOrder.mergeAll(
            Stream.concat(merged, Stream.of(joined)).toList(),
            Entries::size,
            (older, newer) -> MergePath.merge(workers, older, newer)));
  }

  @Override
  public PendingResult<LongPages> lookup(List<CpuRun> runs, KeySource keys, QueryOrder order) {
    long[] answers = new long[keys.size()];
    new Queries(workers, keys, order)
        .forBatches(
            batch -> {
              for (CpuRun run : runs) {
                run.lowerBounds(batch.keys, batch.count, batch.firsts);
                for (int i = 0; i < batch.count; i++) {
                  int row = batch.firsts[i];
                  if (row < run.size()
                      && run.entries().key(row) == batch.keys[i]
                      && answers[batch.queries[i]] == 0) {
                    answers[batch.queries[i]] = PackedLookups.pack(run.entries().value(row));
                  }
                }
              }
            });
    return PendingResult.of(LongPages.of(answers));
  }

  @Override
  public PendingResult<int[]> count(
      List<CpuRun> runs, KeySource lows, KeySource highs, QueryOrder order) {
    int[] counts = new int[lows.size()];
    Entries highEnds = entries(highs);
    new Queries(workers, lows, order)
        .forBatches(
            batch -> {
              for (CpuRun run : runs) {
                batch.locate(run, highEnds);
                for (int i = 0; i < batch.count; i++) {
                  counts[batch.queries[i]] += batch.ends[i] - batch.firsts[i];
                }
              }
            });
    return PendingResult.of(counts).map(int[]::clone);
  }

  @Override
  public PendingResult<Ranges> report(
      List<CpuRun> runs, KeySource lows, KeySource highs, QueryOrder order) {
    int queries = lows.size();
    int[][] firsts = new int[runs.size()][queries];
    int[][] ends = new int[runs.size()][queries];
    int[] counts = new int[queries];
    Entries highEnds = entries(highs);
    new Queries(workers, lows, order)
        .forBatches(
            batch -> {
              for (int run = 0; run < runs.size(); run++) {
                batch.locate(runs.get(run), highEnds);
                for (int i = 0; i < batch.count; i++) {
                  firsts[run][batch.queries[i]] = batch.firsts[i];
                  ends[run][batch.queries[i]] = batch.ends[i];
                  counts[batch.queries[i]] += batch.ends[i] - batch.firsts[i];
                }
              }
            });
    int total = ListedRanges.checkedTotal(Scans.reduce(workers, counts));
    int[] starts = Scans.scan(workers, counts);
    Entries listed = new Entries(HostKeys.allocate(lows.type(), total, true));
    workers.forRanges(
        queries,
        8L + total / Math.max(1, queries),
        (first, end) -> {
          for (int query = first; query < end; query++) {
            int filled = starts[query];
            for (int run = 0; run < runs.size(); run++) {
              mergeInto(
                  listed,
                  starts[query],
                  filled,
                  runs.get(run).entries(),
                  firsts[run][query],
                  ends[run][query]);
              filled += ends[run][query] - firsts[run][query];
            }
          }
        });
    return PendingResult.of(new ListedRanges(starts, listed.arrays()));
  }

  /**
   * Merges a newer run's rows from {@code first} to {@code end} into the listed rows from {@code
   * start} to {@code filled}. It works in place, from the back.
   */
  private static void mergeInto(
      Entries listed, int start, int filled, Entries run, int first, int end) {
    int old = filled;
    int added = end;
    while (old > start && added > first) {
      int at = old + added - first - 1;
      if (listed.key(old - 1) > run.key(added - 1)) {
        old--;
        listed.set(at, listed.key(old), listed.value(old));
      } else {
        added--;
        listed.set(at, run.key(added), run.value(added));
      }
    }
    run.copyTo(first, added, listed, start);
  }

  private Entries entries(KeySource keys) {
    return new Entries(HostKeys.from(keys));
  }
}
