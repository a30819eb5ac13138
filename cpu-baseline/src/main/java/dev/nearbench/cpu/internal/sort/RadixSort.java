package dev.nearbench.cpu.internal.sort;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.runtime.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A stable radix sort. It deals by the highest digit that differs until a segment fits the cache,
 * and then from the lowest digit up, so that most passes never wait for memory.
 */
public final class RadixSort {
  private static final int FEW = 48;
  private static final int CACHED = 1 << 15;

  /** With more digits than this left, dealing by the highest soon leaves only a few rows. */
  private static final int MAX_PASSES = 4;

  private final Workers workers;
  private final Entries[] sides;

  private RadixSort(Workers workers, Entries entries) {
    this.workers = workers;
    sides = new Entries[] {entries, entries.resized(entries.size())};
  }

  public static void sort(Workers workers, Entries entries) {
    new RadixSort(workers, entries).sort(new Segment(0, entries.size(), 0));
  }

  private void sort(Segment segment) {
    Entries from = sides[segment.side()];
    if (segment.size() <= FEW) {
      InsertionSort.sort(from, segment.first(), segment.end(), sides[0]);
      return;
    }
    // A long segment is split among the threads; otherwise there are enough others to busy them.
    boolean shared = segment.size() > Math.max(CACHED, sides[0].size() / (2 * workers.threads()));
    int bits = differingBits(from, segment);
    if (bits == 0 || (segment.size() <= CACHED && bits <= MAX_PASSES * Byte.SIZE)) {
      sortLowestFirst(segment, bits);
      return;
    }
    int shift = Math.max(0, bits - Byte.SIZE);
    // If the signs differ, the highest digit holds the sign bit, which orders the other way.
    int sign = bits == Byte.SIZE * from.arrays().type().bytes() ? 0x80 : 0;
    Partition partition =
        new Partition(workers, shared, from, segment, key -> ((int) (key >> shift) & 0xff) ^ sign);
    partition.count();
    List<Segment> classes = partition.scatter(sides[1 - segment.side()]);
    if (shared) {
      workers.forEach(classes, this::sort);
    } else {
      classes.forEach(this::sort);
    }
  }

  /** Returns the number of low bits above which all the segment's keys agree. */
  private int differingBits(Entries from, Segment segment) {
    long any = from.key(segment.first());
    AtomicLong differing = new AtomicLong();
    workers.forRanges(
        segment.size(),
        1,
        (first, end) -> {
          long bits = 0;
          for (int row = segment.first() + first; row < segment.first() + end; row++) {
            bits |= from.key(row) ^ any;
          }
          differing.accumulateAndGet(bits, (a, b) -> a | b);
        });
    return Math.min(
        Byte.SIZE * from.arrays().type().bytes(),
        Long.SIZE - Long.numberOfLeadingZeros(differing.get()));
  }

  private void sortLowestFirst(Segment segment, int bits) {
    int side = segment.side();
    int signShift = Byte.SIZE * (sides[0].arrays().type().bytes() - 1);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      deal(
          sides[side],
          segment.first(),
          segment.end(),
          shift,
          shift == signShift ? 0x80 : 0,
          sides[1 - side]);
      side = 1 - side;
    }
    if (side != 0) {
      sides[1].copyTo(workers, segment.first(), segment.end(), sides[0], segment.first());
    }
  }

  private static void deal(Entries from, int first, int end, int shift, int sign, Entries to) {
    int[] places = new int[Partition.CLASSES];
    for (int row = first; row < end; row++) {
      places[(int) (from.key(row) >> shift) & 0xff]++;
    }
    for (int digit = 0, place = first; digit < places.length; digit++) {
      int count = places[digit ^ sign];
      places[digit ^ sign] = place;
      place += count;
    }
    for (int row = first; row < end; row++) {
      long key = from.key(row);
      to.set(places[(int) (key >> shift) & 0xff]++, key, from.value(row));
    }
  }
}
