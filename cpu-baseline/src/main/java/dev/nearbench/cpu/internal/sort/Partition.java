package dev.nearbench.cpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.internal.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;

/** Distributes a segment's entries stably into up to 256 buckets: count, scan, scatter. */
final class Partition {
  static final int BUCKETS = 256;

  private static final int MIN_BLOCK = 1 << 15;

  private final Workers workers;
  private final Entries from;
  private final Segment segment;
  private final LongToIntFunction bucketOf;
  private final int block;
  private final int[][] counts;

  /** Unless {@code parallel} is set, it runs on the calling thread. */
  Partition(
      Workers workers,
      boolean parallel,
      Entries from,
      Segment segment,
      LongToIntFunction bucketOf) {
    this.workers = workers;
    this.from = from;
    this.segment = segment;
    this.bucketOf = bucketOf;
    block =
        parallel ? Math.max(MIN_BLOCK, ceilDiv(segment.size(), workers.threads())) : segment.size();
    counts = new int[ceilDiv(segment.size(), block)][BUCKETS];
  }

  void count() {
    workers.forBlocks(
        segment.size(),
        block,
        (first, end) ->
            count(
                from,
                segment.first() + first,
                segment.first() + end,
                bucketOf,
                counts[first / block]));
  }

  /** Moves the counted entries to the same rows of the other buffer, and returns the buckets. */
  List<Segment> scatter(Entries to) {
    List<Segment> buckets = new ArrayList<>(BUCKETS);
    int place = segment.first();
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      int start = place;
      for (int[] ofBlock : counts) {
        int count = ofBlock[bucket];
        ofBlock[bucket] = place;
        place += count;
      }
      buckets.add(new Segment(start, place, 1 - segment.buffer()));
    }
    workers.forBlocks(
        segment.size(),
        block,
        (first, end) ->
            scatter(
                from,
                segment.first() + first,
                segment.first() + end,
                bucketOf,
                counts[first / block],
                to));
    return buckets;
  }

  private static void count(
      Entries from, int first, int end, LongToIntFunction bucketOf, int[] counts) {
    for (int row = first; row < end; row++) {
      counts[bucketOf.applyAsInt(from.key(row))]++;
    }
  }

  private static void scatter(
      Entries from, int first, int end, LongToIntFunction bucketOf, int[] places, Entries to) {
    for (int row = first; row < end; row++) {
      long key = from.key(row);
      to.set(places[bucketOf.applyAsInt(key)]++, key, from.value(row));
    }
  }

  /**
   * A range of rows that holds the right entries, but not yet in order.
   *
   * @param buffer which of a sort's two buffers holds them; 0 is the caller's
   */
  record Segment(int first, int end, int buffer) {
    int size() {
      return end - first;
    }
  }
}
