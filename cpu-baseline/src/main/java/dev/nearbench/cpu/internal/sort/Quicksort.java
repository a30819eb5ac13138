package dev.nearbench.cpu.internal.sort;

import dev.nearbench.Variant;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.sort.Partition.Segment;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.sort.QuicksortPhases;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Quicksort in the steps that it takes on a GPU. All threads work on each partition until the
 * segments are short enough, and then each thread sorts whole segments in place.
 */
public final class Quicksort {
  private static final int MIN_PARALLEL = 1 << 16;
  private static final int SEGMENTS_PER_THREAD = 4;
  private static final int SAMPLES_PER_PIVOT = 16;

  private final Workers workers;
  private final Entries[] buffers;
  private final int pivots;
  private final SplittableRandom random = new SplittableRandom(1);

  private Quicksort(Workers workers, Entries entries, int pivots) {
    this.workers = workers;
    this.pivots = pivots;
    buffers = new Entries[] {entries, entries.resized(entries.size())};
  }

  public static void sort(Workers workers, Entries entries, Variant variant) {
    int size = entries.size();
    int maxPivots = QuicksortPhases.maxPivots(variant);
    int maxSerial = Math.max(MIN_PARALLEL, size / (SEGMENTS_PER_THREAD * workers.threads()));
    // On one thread, only the published variant goes through the partition phases.
    if (size <= maxSerial || (workers.threads() == 1 && variant == Variant.TUNED)) {
      workers.phase(QuicksortPhases.FINAL_SORT, () -> SerialQuicksort.sort(entries, 0, size));
      return;
    }
    int wanted = 4 * Integer.highestOneBit(size / maxSerial) - 1;
    new Quicksort(workers, entries, Math.min(maxPivots, wanted)).sort(maxSerial);
  }

  private void sort(int maxSerial) {
    Deque<Segment> pending = new ArrayDeque<>(List.of(new Segment(0, buffers[0].size(), 0)));
    List<Segment> shorter = new ArrayList<>();
    List<Segment> equal = new ArrayList<>();
    while (!pending.isEmpty()) {
      List<Segment> buckets = partition(pending.remove());
      for (int bucket = 0; bucket < buckets.size(); bucket++) {
        Segment segment = buckets.get(bucket);
        if (segment.size() > 0) {
          (bucket % 2 == 1 ? equal : segment.size() > maxSerial ? pending : shorter).add(segment);
        }
      }
    }
    workers.phase(
        QuicksortPhases.FINAL_SORT,
        () -> {
          equal.forEach(this::copyBack);
          workers.forEach(
              shorter,
              segment -> {
                copyBack(segment);
                SerialQuicksort.sort(buffers[0], segment.first(), segment.end());
              });
        });
  }

  private List<Segment> partition(Segment segment) {
    Entries from = buffers[segment.buffer()];
    long[] chosen = new long[pivots + 1];
    workers.phase(QuicksortPhases.INITIALISE, () -> choosePivots(from, segment, chosen));
    Partition partition = new Partition(workers, true, from, segment, key -> bucketOf(key, chosen));
    workers.phase(QuicksortPhases.PREPROCESS, partition::count);
    List<Segment> buckets = new ArrayList<>();
    workers.phase(
        QuicksortPhases.REPOSITION,
        () -> buckets.addAll(partition.scatter(buffers[1 - segment.buffer()])));
    return buckets;
  }

  private void choosePivots(Entries from, Segment segment, long[] chosen) {
    int spacing = pivots == 1 ? 1 : SAMPLES_PER_PIVOT;
    long[] samples =
        random
            .ints((pivots + 1L) * spacing - 1, segment.first(), segment.end())
            .mapToLong(from::key)
            .sorted()
            .toArray();
    Arrays.setAll(chosen, i -> i < pivots ? samples[(i + 1) * spacing - 1] : Long.MAX_VALUE);
  }

  /** Bucket 2i holds the keys between pivots i - 1 and i, and 2i + 1 those equal to pivot i. */
  private static int bucketOf(long key, long[] pivots) {
    int below = 0;
    for (int step = pivots.length >> 1; step > 0; step >>= 1) {
      below += step & -Entries.less(pivots[below + step - 1], key);
    }
    return 2 * below + 1 - Entries.less(key, pivots[below]);
  }

  private void copyBack(Segment segment) {
    if (segment.buffer() != 0) {
      buffers[1].copyTo(workers, segment.first(), segment.end(), buffers[0], segment.first());
    }
  }
}
