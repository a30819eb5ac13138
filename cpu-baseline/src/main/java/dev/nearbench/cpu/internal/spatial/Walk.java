package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.cpu.internal.range.ScoredIdList;
import dev.nearbench.internal.metric.ScoredId;

/**
 * One thread's traversal of an index for a {@link QueryBox}. A subclass yields the ranges of rows
 * that may hold a match, and this class scores them. Matches are the {@link ScoredId} keys below a
 * limit, which a kNN search lowers as it goes.
 */
public abstract class Walk {
  protected final QueryBox query;

  /** The current range: the rows from {@code first} to {@code end}. */
  protected ColumnarRows rows;

  protected int first;
  protected int end;

  /** Takes the keys that a walk finds. */
  @FunctionalInterface
  interface Sink {
    /** Takes a key below the limit, and returns the next limit, which must be no higher. */
    long take(long key, long limit);
  }

  protected Walk(QueryBox query, ColumnarRows rows) {
    this.query = query;
    this.rows = rows;
  }

  /** Restarts the walk, once {@link #query} is loaded. */
  protected abstract void start();

  /** Moves to the next range that may hold a key below the limit, which never rises. */
  protected abstract boolean next(long limit);

  /** Tells an approximate index how many neighbours the next queries want. */
  protected void setK(int k) {}

  /** Returns whether every range holds copies of one point, with ascending ids. */
  protected boolean equalRows() {
    return false;
  }

  /** Returns whether a point of the current range was in no earlier range. */
  protected boolean isNew(int id) {
    return true;
  }

  /** Returns how many rows have at most the score of the limit. */
  protected int count(long limit) {
    int count = 0;
    for (start(); next(limit); ) {
      if (equalRows()) {
        count += query.within(rows, first, first + 1, limit) * (end - first);
        continue;
      }
      for (int group = first; group < end; group += LeafScorer.GROUP) {
        count += Integer.bitCount(query.within(rows, group, end, limit));
      }
    }
    return count;
  }

  /** Appends the keys below the limit, in no order. */
  final void list(long limit, ScoredIdList found) {
    find(
        limit,
        (key, unchanged) -> {
          found.add(key);
          return unchanged;
        });
  }

  /** Gives a sink the keys below its limit, in no order, and returns its last limit. */
  final long find(long firstLimit, Sink sink) {
    long limit = firstLimit;
    for (start(); next(limit); ) {
      for (int group = first; group < end; group += LeafScorer.GROUP) {
        for (int mask = query.within(rows, group, end, limit); mask != 0; mask &= mask - 1) {
          long key = query.key(rows, group, Integer.numberOfTrailingZeros(mask));
          if (key < limit && isNew(ScoredId.id(key))) {
            limit = sink.take(key, limit);
          }
        }
        if (equalRows() && query.key(rows, group, 0) >= limit) {
          break;
        }
      }
    }
    return limit;
  }

  /** A low-dimensional index, as searches see it. */
  public interface Index {
    /** Returns every indexed row once. */
    ColumnarRows rows();

    Walk walk(QueryBox query);
  }
}
