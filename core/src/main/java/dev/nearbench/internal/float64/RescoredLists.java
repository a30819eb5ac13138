package dev.nearbench.internal.float64;

import dev.nearbench.internal.LongPages;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * The candidates of radius queries, one list after another, each in order of float64 score and then
 * of id. Those beyond the radius are at the end of their list, and are no matches.
 */
public final class RescoredLists implements ScoredMatches {
  private final Float64Metric metric;
  private final double maxScore;
  private final int[] offsets;
  private final LongPages scores;
  private final IntUnaryOperator ids;

  /**
   * Keeps its arguments.
   *
   * @param offsets where each list starts, and then where the last ends
   * @param scores the bits of each candidate's score
   */
  public RescoredLists(
      RadiusRescoring round, int[] offsets, LongPages scores, IntUnaryOperator ids) {
    metric = round.data().metric();
    maxScore = round.maxScore();
    this.offsets = offsets;
    this.scores = scores;
    this.ids = ids;
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public int queries() {
    return offsets.length - 1;
  }

  @Override
  public int count(int query) {
    int end = offsets[Objects.checkIndex(query, queries()) + 1];
    for (int inside = offsets[query], probe = end - 1; inside < end; probe = (inside + end) >>> 1) {
      if (scoreAt(probe) <= maxScore) {
        inside = probe + 1;
      } else {
        end = probe;
      }
    }
    return end - offsets[query];
  }

  @Override
  public int id(int query, int rank) {
    return ids.applyAsInt(place(query, rank));
  }

  @Override
  public float distance(int query, int rank) {
    return (float) preciseDistance(query, rank);
  }

  @Override
  public double preciseDistance(int query, int rank) {
    return metric.report(score(query, rank));
  }

  @Override
  public double score(int query, int rank) {
    return scoreAt(place(query, rank));
  }

  private int place(int query, int rank) {
    int place = offsets[query] + Objects.checkIndex(rank, offsets[query + 1] - offsets[query]);
    if (scoreAt(place) > maxScore) {
      throw new IndexOutOfBoundsException(
          "rank " + rank + " is beyond the query's " + count(query) + " matches");
    }
    return place;
  }

  private double scoreAt(int place) {
    return Double.longBitsToDouble(scores.get(place));
  }
}
