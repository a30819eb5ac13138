package dev.nearbench.cpu.internal.sort;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.sort.Partition.Segment;
import dev.nearbench.internal.Workers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A stable radix sort on bytes. It partitions by the most significant digit that differs (MSD)
 * until a segment fits the cache, and then sorts that from the least significant digit up (LSD), so
 * that most passes never wait for memory.
 */
public final class RadixSort {
  private static final int MAX_INSERTION = 48;
  private static final int MAX_IN_CACHE = 1 << 15;

  /** With more digits than this left, MSD passes and then insertion sort cost less than LSD. */
  private static final int MAX_PASSES = 4;

  private final Workers workers;
  private final Entries[] buffers;

  private RadixSort(Workers workers, Entries entries) {
    this.workers = workers;
    buffers = new Entries[] {entries, entries.resized(entries.size())};
  }

  public static void sort(Workers workers, Entries entries) {
    new RadixSort(workers, entries).sort(new Segment(0, entries.size(), 0));
  }

  private void sort(Segment segment) {
    Entries from = buffers[segment.buffer()];
    if (segment.size() <= MAX_INSERTION) {
      InsertionSort.sort(from, segment.first(), segment.end(), buffers[0]);
      return;
    }
    // A long segment is split among the threads. Short ones are many enough to keep them busy.
    boolean parallel =
        segment.size() > Math.max(MAX_IN_CACHE, buffers[0].size() / (2 * workers.threads()));
    int bits = differingBits(from, segment);
    if (bits == 0 || (segment.size() <= MAX_IN_CACHE && bits <= MAX_PASSES * Byte.SIZE)) {
      sortLowestFirst(segment, bits);
      return;
    }
    int shift = Math.max(0, bits - Byte.SIZE);
    // If the signs differ, the highest digit holds the sign bit, which orders the other way.
    int sign = bits == Byte.SIZE * from.arrays().type().bytes() ? 0x80 : 0;
    Partition partition =
        new Partition(
            workers, parallel, from, segment, key -> ((int) (key >> shift) & 0xff) ^ sign);
    partition.count();
    List<Segment> buckets = partition.scatter(buffers[1 - segment.buffer()]);
    if (parallel) {
      workers.forEach(buckets, this::sort);
    } else {
      buckets.forEach(this::sort);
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
    int buffer = segment.buffer();
    int signShift = Byte.SIZE * (buffers[0].arrays().type().bytes() - 1);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      countingSort(
          buffers[buffer],
          segment.first(),
          segment.end(),
          shift,
          shift == signShift ? 0x80 : 0,
          buffers[1 - buffer]);
      buffer = 1 - buffer;
    }
    if (buffer != 0) {
      buffers[1].copyTo(workers, segment.first(), segment.end(), buffers[0], segment.first());
    }
  }

  private static void countingSort(
      Entries from, int first, int end, int shift, int sign, Entries to) {
    int[] places = new int[Partition.BUCKETS];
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
