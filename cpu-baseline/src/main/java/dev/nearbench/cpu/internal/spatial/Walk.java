package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.range.KeyList;
import dev.nearbench.internal.metric.ScoredId;

/** One thread's way through an index: the ranges of rows that may matter to a {@link Probe}. */
public abstract class Walk {
  protected final Probe probe;

  /** The current range: the rows from {@code first} to {@code end}. */
  protected Rows rows;

  protected int first;
  protected int end;

  /** Takes the keys that a walk finds. */
  @FunctionalInterface
  interface Sink {
    /** Takes a key below the limit, and returns the next limit, which must be no higher. */
    long take(long key, long limit);
  }

  protected Walk(Probe probe, Rows rows) {
    this.probe = probe;
    this.rows = rows;
  }

  /** Begins again, for the probe's new query. */
  protected abstract void start();

  /** Moves to the next range that may hold a key below the limit, which never rises. */
  protected abstract boolean next(long limit);

  /** Says how many neighbours the coming queries want, for an approximate method. */
  protected void want(int k) {}

  /** Returns whether a range is of equal points with ascending ids. */
  protected boolean equalRows() {
    return false;
  }

  /** Returns whether a point of the range was in no earlier one. */
  protected boolean isNew(int id) {
    return true;
  }

  /** Returns how many rows have at most the score of the limit. */
  protected int count(long limit) {
    int count = 0;
    for (start(); next(limit); ) {
      if (equalRows()) {
        count += probe.within(rows, first, first + 1, limit) * (end - first);
        continue;
      }
      for (int run = first; run < end; run += Lanes.RUN) {
        count += Integer.bitCount(probe.within(rows, run, end, limit));
      }
    }
    return count;
  }

  /** Appends the keys below the limit, in no order. */
  final void list(long limit, KeyList found) {
    find(
        limit,
        (key, same) -> {
          found.add(key);
          return same;
        });
  }

  /** Gives a sink the keys below its limit, in no order, and returns its last limit. */
  final long find(long firstLimit, Sink sink) {
    long limit = firstLimit;
    for (start(); next(limit); ) {
      for (int run = first; run < end; run += Lanes.RUN) {
        for (int near = probe.within(rows, run, end, limit); near != 0; near &= near - 1) {
          long key = probe.key(rows, run, Integer.numberOfTrailingZeros(near));
          if (key < limit && isNew(ScoredId.id(key))) {
            limit = sink.take(key, limit);
          }
        }
        if (equalRows() && probe.key(rows, run, 0) >= limit) {
          break;
        }
      }
    }
    return limit;
  }
}
