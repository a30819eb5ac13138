package dev.nearbench.internal.refine;

import dev.nearbench.Matches;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.range.ScoredIdLists;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/**
 * A radius or window result with float64 scores. The lists of different queries may be set at once.
 * None is set after users have the result.
 */
public final class RescoredMatches implements Matches {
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
    Objects.checkIndex(rank, count(query));
    return report.applyAsDouble(scores[query][rank]);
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
