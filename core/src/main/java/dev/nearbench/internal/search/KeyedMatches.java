package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.range.ScoredIdLists;
import java.util.Objects;

/** A radius or window result held as the {@link ScoredId} keys that the backend produced. */
final class KeyedMatches implements Matches {
  private final ScoredIdLists lists;
  private final Metric metric;

  KeyedMatches(ScoredIdLists lists, Metric metric) {
    this.lists = lists;
    this.metric = metric;
  }

  @Override
  public int queries() {
    return lists.queries();
  }

  @Override
  public int count(int query) {
    return lists.count(Objects.checkIndex(query, queries()));
  }

  @Override
  public int id(int query, int rank) {
    return ScoredId.id(key(query, rank));
  }

  @Override
  public float distance(int query, int rank) {
    return ScoredId.distance(key(query, rank), metric);
  }

  private long key(int query, int rank) {
    return lists.keys().get(Objects.checkIndex(rank, count(query)) + lists.offsets()[query]);
  }
}
