package dev.nearbench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.LongPages;
import java.util.Objects;

/** A search result held as the {@link Keys} that the backend produced, k to a query. */
public final class KeyedNeighbors implements Neighbors {
  private final LongPages keys;
  private final int k;
  private final Metric metric;

  public KeyedNeighbors(LongPages keys, int k, Metric metric) {
    this.keys = keys;
    this.k = k;
    this.metric = metric;
  }

  @Override
  public int queries() {
    return keys.size() / k;
  }

  @Override
  public int k() {
    return k;
  }

  @Override
  public int id(int query, int rank) {
    return Keys.id(key(query, rank));
  }

  @Override
  public float distance(int query, int rank) {
    return Keys.distance(key(query, rank), metric);
  }

  @Override
  public int[] ids() {
    return Keys.ids(keys);
  }

  @Override
  public float[] distances() {
    return Keys.distances(keys, metric);
  }

  /** Returns the score and the id of a query's neighbour. */
  public long key(int query, int rank) {
    return keys.get(Objects.checkIndex(query, queries()) * k + Objects.checkIndex(rank, k));
  }
}
