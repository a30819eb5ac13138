package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** A radius result with its ids translated, or with each query's own id hidden, or both. */
public final class MatchesView implements Matches {
  private final Matches found;
  private final IntUnaryOperator toId;

  /** The place of each list's hidden entry, or its length if it has none. */
  private final int[] hidden;

  public MatchesView(Matches found, IntUnaryOperator toId, boolean selfJoin) {
    this.found = found;
    this.toId = toId;
    hidden = new int[found.queries()];
    for (int query = 0; query < hidden.length; query++) {
      int count = found.count(query);
      int place = selfJoin ? 0 : count;
      while (place < count && toId.applyAsInt(found.id(query, place)) != query) {
        place++;
      }
      hidden[query] = place;
    }
  }

  @Override
  public boolean isFloat64() {
    return found.isFloat64();
  }

  @Override
  public int queries() {
    return hidden.length;
  }

  @Override
  public int count(int query) {
    int all = found.count(query);
    return hidden[query] < all ? all - 1 : all;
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

  private int place(int query, int rank) {
    return Objects.checkIndex(rank, count(query)) < hidden[query] ? rank : rank + 1;
  }
}
