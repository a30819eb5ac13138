package dev.nearbench.cpu.internal.primitives;

import dev.nearbench.cpu.internal.Workers;
import dev.nearbench.cpu.internal.keys.Entries;

/** The stable merge of two sorted slices, any part of which can be computed on its own. */
public record MergePath(Slice a, Slice b) {
  /** From this ratio of lengths on, copying stretches of the longer run beats comparing. */
  private static final int LOPSIDED = 12;

  /** The rows from {@code first} to {@code end} of some entries. */
  public record Slice(Entries entries, int first, int end) {
    public Slice(Entries entries) {
      this(entries, 0, entries.size());
    }

    public int size() {
      return end - first;
    }
  }

  /** Merges two runs into new entries. */
  public static Entries merge(Workers workers, Entries first, Entries second) {
    Entries merged = first.resized(first.size() + second.size());
    MergePath path = new MergePath(new Slice(first), new Slice(second));
    workers.forRanges(merged.size(), 1, (from, to) -> path.write(from, to, merged, from));
    return merged;
  }

  /** Writes the merge's entries from one diagonal to another, at a row of the output. */
  public void write(int from, int to, Entries out, int at) {
    int firstTaken = takenFromA(from);
    int endTaken = takenFromA(to);
    int i = a.first + firstTaken;
    int j = b.first + from - firstTaken;
    int endA = a.first + endTaken;
    int endB = b.first + to - endTaken;
    if ((endA - i) / LOPSIDED > endB - j) {
      splice(a.entries, i, endA, b.entries, j, endB, out, at);
    } else {
      interleave(a.entries, i, endA, b.entries, j, endB, out, at);
    }
  }

  private int takenFromA(int diagonal) {
    int low = Math.max(0, diagonal - b.size());
    int high = Math.min(diagonal, a.size());
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (a.entries.key(a.first + middle) <= b.entries.key(b.first + diagonal - 1 - middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static void interleave(
      Entries a, int firstA, int endA, Entries b, int firstB, int endB, Entries out, int first) {
    int i = firstA;
    int j = firstB;
    int at = first;
    while (i < endA && j < endB && a.key(endA - 1) > b.key(j)) {
      // Neither run can end within this many steps, so the loop needs no other test.
      for (int stop = at + Math.min(endA - i, endB - j); at < stop; at++) {
        long keyA = a.key(i);
        long keyB = b.key(j);
        int valueA = a.value(i);
        int fromB = Entries.less(keyB, keyA);
        out.set(at, keyA ^ ((keyA ^ keyB) & -fromB), valueA ^ ((valueA ^ b.value(j)) & -fromB));
        i += 1 - fromB;
        j += fromB;
      }
    }
    a.copyTo(i, endA, out, at);
    b.copyTo(j, endB, out, at + endA - i);
  }

  private static void splice(
      Entries a, int firstA, int endA, Entries b, int firstB, int endB, Entries out, int first) {
    int i = firstA;
    int at = first;
    for (int j = firstB; j < endB; j++) {
      long key = b.key(j);
      int stop = i;
      while (endA - stop > LOPSIDED && a.key(stop + LOPSIDED) <= key) {
        stop += LOPSIDED;
      }
      while (stop < endA && a.key(stop) <= key) {
        stop++;
      }
      a.copyTo(i, stop, out, at);
      at += stop - i;
      i = stop;
      out.set(at++, key, b.value(j));
    }
    a.copyTo(i, endA, out, at);
  }
}
