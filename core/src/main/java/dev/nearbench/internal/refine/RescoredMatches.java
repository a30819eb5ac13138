package dev.nearbench.internal.refine;

import dev.nearbench.internal.float64.ScoredMatches;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.range.ScoredIdLists;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/**
 * A radius or window result with float64 scores. The lists of different queries may be set at once.
 * None is set after users have the result.
 */
public final class RescoredMatches implements ScoredMatches {
  private static final int[] NO_IDS = {};

  private final int[][] ids;
  private final double[][] scores;
  private final DoubleUnaryOperator report;

  /** Starts with no match for any query. */
  public RescoredMatches(int queries, DoubleUnaryOperator report) {
    ids = new int[queries][];
    scores = new double[queries][];
    this.report = report;
    Arrays.fill(ids, NO_IDS);
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public int queries() {
    return ids.length;
  }

  @Override
  public int count(int query) {
    return ids[query].length;
  }

  @Override
  public int id(int query, int rank) {
    return ids[query][rank];
  }

  @Override
  public float distance(int query, int rank) {
    return (float) preciseDistance(query, rank);
  }

  @Override
  public double preciseDistance(int query, int rank) {
    return report.applyAsDouble(score(query, rank));
  }

  @Override
  public double score(int query, int rank) {
    Objects.checkIndex(rank, count(query));
    return scores[query][rank];
  }

  /**
   * Adds the matches of the same queries among other points, whose ids count from {@code first}.
   */
  public void addAll(ScoredMatches more, int first) {
    ScoredRows list = new ScoredRows();
    for (int query = 0; query < queries(); query++) {
      list.truncate(0);
      for (int rank = 0; rank < count(query); rank++) {
        list.add(score(query, rank), id(query, rank));
      }
      for (int rank = 0; rank < more.count(query); rank++) {
        list.add(more.score(query, rank), first + more.id(query, rank));
      }
      list.sort();
      set(query, list);
    }
    checkTotal();
  }

  /** Refuses more matches than one result can hold. */
  void checkTotal() {
    ScoredIdLists.checkedTotal(offsets()[queries()]);
  }

  void set(int query, ScoredRows sorted) {
    if (sorted.size() > 0) {
      ids[query] = sorted.ids();
      scores[query] = sorted.scores();
    }
  }
}
