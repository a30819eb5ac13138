package dev.nearbench.cpu.internal.sort;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.runtime.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;

/** Deals a segment's entries into up to 256 classes, stably: count, scan, scatter. */
final class Partition {
  static final int CLASSES = 256;

  private static final int MIN_BLOCK = 1 << 15;

  private final Workers workers;
  private final Entries from;
  private final Segment segment;
  private final LongToIntFunction classOf;
  private final int block;
  private final int[][] counts;

  /** With {@code shared} false, it runs on the calling thread. */
  Partition(
      Workers workers, boolean shared, Entries from, Segment segment, LongToIntFunction classOf) {
    this.workers = workers;
    this.from = from;
    this.segment = segment;
    this.classOf = classOf;
    block =
        shared ? Math.max(MIN_BLOCK, ceilDiv(segment.size(), workers.threads())) : segment.size();
    counts = new int[ceilDiv(segment.size(), block)][CLASSES];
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
                classOf,
                counts[first / block]));
  }

  /** Moves the counted entries to the same rows of the other side, and returns each class. */
  List<Segment> scatter(Entries to) {
    List<Segment> classes = new ArrayList<>(CLASSES);
    int place = segment.first();
    for (int label = 0; label < CLASSES; label++) {
      int start = place;
      for (int[] ofBlock : counts) {
        int count = ofBlock[label];
        ofBlock[label] = place;
        place += count;
      }
      classes.add(new Segment(start, place, 1 - segment.side()));
    }
    workers.forBlocks(
        segment.size(),
        block,
        (first, end) ->
            scatter(
                from,
                segment.first() + first,
                segment.first() + end,
                classOf,
                counts[first / block],
                to));
    return classes;
  }

  private static void count(
      Entries from, int first, int end, LongToIntFunction classOf, int[] counts) {
    for (int row = first; row < end; row++) {
      counts[classOf.applyAsInt(from.key(row))]++;
    }
  }

  private static void scatter(
      Entries from, int first, int end, LongToIntFunction classOf, int[] places, Entries to) {
    for (int row = first; row < end; row++) {
      long key = from.key(row);
      to.set(places[classOf.applyAsInt(key)]++, key, from.value(row));
    }
  }
}
