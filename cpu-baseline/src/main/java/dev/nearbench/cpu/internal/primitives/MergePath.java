package dev.nearbench.cpu.internal.primitives;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.internal.Workers;

/** The stable merge of two sorted slices, any part of which can be computed on its own. */
public record MergePath(Slice a, Slice b) {
  /** From this ratio of lengths on, galloping through the first slice beats comparing each key. */
  private static final int GALLOP_RATIO = 12;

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

  /** Writes positions {@code from} to {@code to} of the merge, starting at row {@code at}. */
  public void write(int from, int to, Entries out, int at) {
    int firstTaken = takenFromA(from);
    int endTaken = takenFromA(to);
    int i = a.first + firstTaken;
    int j = b.first + from - firstTaken;
    int endA = a.first + endTaken;
    int endB = b.first + to - endTaken;
    if ((endA - i) / GALLOP_RATIO > endB - j) {
      gallop(a.entries, i, endA, b.entries, j, endB, out, at);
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

  /**
   * Merges from both ends at once. Each step depends on the one before, so two independent chains
   * let the processor overlap them.
   */
  private static void interleave(
      Entries a, int firstA, int endA, Entries b, int firstB, int endB, Entries out, int first) {
    int i = firstA;
    int j = firstB;
    int lastA = endA - 1;
    int lastB = endB - 1;
    int front = first;
    int back = first + (endA - firstA) + (endB - firstB) - 1;
    while (i <= lastA && j <= lastB && a.key(lastA) > b.key(j)) {
      // Within this many steps no end can leave its run, and the two ends cannot cross.
      for (int stop = front + Math.min(lastA - i, lastB - j) + 1; front < stop; front++, back--) {
        int frontFromB = a.lessKey(b.key(j), a.key(i));
        int backFromA = a.lessKey(b.key(lastB), a.key(lastA));
        copyEither(frontFromB, a, i, b, j, out, front);
        copyEither(backFromA, b, lastB, a, lastA, out, back);
        i += 1 - frontFromB;
        j += frontFromB;
        lastA -= backFromA;
        lastB -= 1 - backFromA;
      }
    }
    a.copyTo(i, lastA + 1, out, front);
    b.copyTo(j, lastB + 1, out, front + lastA + 1 - i);
  }

  /** Copies row i of a if {@code second} is 0, and row j of b if it is 1, with no branch. */
  private static void copyEither(
      int second, Entries a, int i, Entries b, int j, Entries out, int at) {
    long key = a.key(i);
    int value = a.value(i);
    out.set(at, key ^ ((key ^ b.key(j)) & -second), value ^ ((value ^ b.value(j)) & -second));
  }

  private static void gallop(
      Entries a, int firstA, int endA, Entries b, int firstB, int endB, Entries out, int first) {
    int i = firstA;
    int at = first;
    for (int j = firstB; j < endB; j++) {
      long key = b.key(j);
      int stop = i;
      while (endA - stop > GALLOP_RATIO && a.key(stop + GALLOP_RATIO) <= key) {
        stop += GALLOP_RATIO;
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
