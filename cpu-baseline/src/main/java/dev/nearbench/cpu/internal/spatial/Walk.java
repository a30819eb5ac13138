package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.range.KeyList;
/** One thread's way through an index: the runs of rows that may matter to a {@link Probe}. */
public abstract class Walk {
  protected final Probe probe;

  /** The current run: the rows from {@code first} to {@code end}. */
  protected Rows rows;

  protected int first;
  protected int end;

  protected Walk(Probe probe, Rows rows) {
    this.probe = probe;
    this.rows = rows;
  }

  /** Begins again, for the probe's new query. */
  protected abstract void start();

  /** Moves to the next run that may hold a key below the limit, which never rises. */
  protected abstract boolean next(long limit);

  /** Says how many neighbours the coming queries want, for an approximate method. */
  protected void want(int k) {}

  /** Returns whether the run is of equal points with ascending ids. */
  protected boolean equalRows() {
    return false;
  }

  /** Returns whether a point of the run was in no earlier run. */
  protected boolean isNew(int id) {
    return true;
  }

  /** Returns how many rows have a key below the limit. */
  protected int count(long limit) {
    int count = 0;
    for (start(); next(limit); ) {
      count += countRun(limit);
    }
    return count;
  }

  protected final int countRun(long limit) {
    if (equalRows()) {
      return probe.rowKey(rows, first) < limit ? end - first : 0;
    }
    int count = 0;
    for (int row = first; row < end; row++) {
      count += Entries.less(probe.rowKey(rows, row), limit);
    }
    return count;
  }

  /** Appends the keys below the limit, in no order. */
  final void list(long limit, KeyList found) {
    
    for (start(); next(limit); ) {
      for (int row = first; row < end; row++) {
        long key = probe.rowKey(rows, row);
        if (key < limit) {
          found.add(key);
        } else if (equalRows()) {
          break;
        }
      }
    }
    
  }
}
