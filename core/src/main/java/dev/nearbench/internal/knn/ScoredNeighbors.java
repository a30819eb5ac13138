package dev.nearbench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Objects;

/**
 * A kNN result held as the {@link ScoredId} keys that the backend produced.
 *
 * @param keys k for each query
 */
public record ScoredNeighbors(LongPages keys, int k, Metric metric) implements Neighbors {
  @Override
  public int queries() {
    return keys.size() / k;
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
    return ScoredId.ids(keys);
  }

  @Override
  public float[] distances() {
    return ScoredId.distances(keys, metric);
  }

  /** Returns the score and the id of a query's neighbour. */
  public long key(int query, int rank) {
    return keys.get(Objects.checkIndex(query, queries()) * k + Objects.checkIndex(rank, k));
  }
}
