package dev.nearbench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Objects;

/** A kNN result held as the {@link ScoredId} keys that the backend produced. */
public final class ScoredNeighbors implements Neighbors {
  private final LongPages keys;
  private final int k;
  private final int listLength;
  private final Metric metric;

  /** Takes k keys for each query. */
  public ScoredNeighbors(LongPages keys, int k, Metric metric) {
    this(keys, k, k, metric);
  }

  private ScoredNeighbors(LongPages keys, int k, int listLength, Metric metric) {
    this.keys = keys;
    this.k = k;
    this.listLength = listLength;
    this.metric = metric;
  }

  /**
   * Takes k + 1 keys for each point of a self-join, and hides the point's own. If a point is not in
   * its own list, as among duplicates or by the inner product, the last key is hidden instead.
   */
  static ScoredNeighbors withoutOwnIds(LongPages keys, int k, Metric metric) {
    return new ScoredNeighbors(keys, k, k + 1, metric);
  }

  @Override
  public int queries() {
    return keys.size() / listLength;
  }

  @Override
  public int k() {
    return k;
  }

  @Override
  public int id(int query, int rank) {
    return ScoredId.id(key(query, rank));
  }

  @Override
  public float distance(int query, int rank) {
    return ScoredId.distance(key(query, rank), metric);
  }

  @Override
  public int[] ids() {
    return ScoredId.ids(visibleKeys());
  }

  @Override
  public float[] distances() {
    return ScoredId.distances(visibleKeys(), metric);
  }

  /** Returns the score and the id of a query's neighbour. */
  public long key(int query, int rank) {
    int at = Objects.checkIndex(query, queries()) * listLength + Objects.checkIndex(rank, k);
    return keys.get(listLength > k && ownRank(query, rank + 1) <= rank ? at + 1 : at);
  }

  /** Returns a point's rank in its own list, but at most {@code first}. */
  private int ownRank(int query, int first) {
    int rank = 0;
    while (rank < first && ScoredId.id(keys.get(query * listLength + rank)) != query) {
      rank++;
    }
    return rank;
  }

  private LongPages visibleKeys() {
    if (listLength == k) {
      return keys;
    }
    long[] others = new long[queries() * k];
    for (int query = 0; query < queries(); query++) {
      int own = ownRank(query, k);
      for (int rank = 0; rank < k; rank++) {
        others[query * k + rank] = keys.get(query * listLength + (rank < own ? rank : rank + 1));
      }
    }
    return LongPages.of(others);
  }
}
