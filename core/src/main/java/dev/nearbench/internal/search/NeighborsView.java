package dev.nearbench.internal.search;

import dev.nearbench.Neighbors;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * A kNN result with its ids translated, or with each query's own id hidden, or both.
 *
 * @param toId gives the user's id for one of the result's
 * @param selfJoin whether each list has one entry to hide: the query's own, or the last if it has
 *     none, as among duplicates, under a filter or by the inner product
 */
public record NeighborsView(Neighbors found, IntUnaryOperator toId, boolean selfJoin)
    implements Neighbors {
  @Override
  public boolean isFloat64() {
    return found.isFloat64();
  }

  @Override
  public int queries() {
    return found.queries();
  }

  @Override
  public int k() {
    return selfJoin ? found.k() - 1 : found.k();
  }

  @Override
  public int id(int query, int rank) {
    return toId.applyAsInt(found.id(query, place(query, rank)));
  }

  @Override
  public float distance(int query, int rank) {
    return found.distance(query, place(query, rank));
  }

  @Override
  public double preciseDistance(int query, int rank) {
    return found.preciseDistance(query, place(query, rank));
  }

  @Override
  public int[] ids() {
    int[] ids = new int[queries() * k()];
    forEach((at, query, place) -> ids[at] = toId.applyAsInt(found.id(query, place)));
    return ids;
  }

  @Override
  public float[] distances() {
    float[] distances = new float[queries() * k()];
    forEach((at, query, place) -> distances[at] = found.distance(query, place));
    return distances;
  }

  /** Returns where a neighbour is in the underlying list. */
  public int place(int query, int rank) {
    return hidden(query, Objects.checkIndex(rank, k()) + 1) <= rank ? rank + 1 : rank;
  }

  /** Returns the place of a list's hidden entry, but at most {@code limit}. */
  private int hidden(int query, int limit) {
    int place = selfJoin ? 0 : limit;
    while (place < limit && toId.applyAsInt(found.id(query, place)) != query) {
      place++;
    }
    return place;
  }

  @FunctionalInterface
  private interface Entry {
    void visit(int at, int query, int place);
  }

  private void forEach(Entry entry) {
    int k = k();
    for (int query = 0, queries = queries(); query < queries; query++) {
      int hidden = hidden(query, k);
      for (int rank = 0; rank < k; rank++) {
        entry.visit(query * k + rank, query, rank < hidden ? rank : rank + 1);
      }
    }
  }
}
