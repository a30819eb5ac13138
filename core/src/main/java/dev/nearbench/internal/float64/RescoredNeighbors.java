package dev.nearbench.internal.float64;

import dev.nearbench.Neighbors;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.LongPages;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/**
 * A kNN result with float64 scores. Each query has a record of longs, which a device fills and
 * sends in one piece:
 *
 * <pre>
 * | k scores, as their bits | k ids, two to a long, the first in its lower half |
 * </pre>
 *
 * Records of different queries may be written at once. None is written after users have the result.
 */
public final class RescoredNeighbors implements Neighbors {
  private final LongPages records;
  private final int k;
  private final int recordLength;
  private final Float64Metric metric;

  public RescoredNeighbors(LongPages records, int k, Float64Metric metric) {
    this.records = records;
    this.k = k;
    this.metric = metric;
    recordLength = recordLength(k);
  }

  /** Returns the longs in a query's record. */
  public static int recordLength(int k) {
    return Math.addExact(k, (k + 1) / 2);
  }

  /** Returns the longs in a result, if it can be held. */
  public static int length(int queries, int k) {
    if ((long) queries * recordLength(k) > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          queries
              + " queries with "
              + k
              + " neighbours each do not fit one float64 result; search at most "
              + Checks.MAX_ARRAY / recordLength(k)
              + " queries at a time, or use a smaller k");
    }
    return queries * recordLength(k);
  }

  @Override
  public boolean isFloat64() {
    return true;
  }

  @Override
  public int queries() {
    return records.size() / recordLength;
  }

  @Override
  public int k() {
    return k;
  }

  @Override
  public int id(int query, int rank) {
    return (int)
        (records.get(start(query) + k + Objects.checkIndex(rank, k) / 2)
            >>> (rank % 2 * Integer.SIZE));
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
  public int[] ids() {
    int[] ids = new int[queries() * k];
    Arrays.setAll(ids, i -> id(i / k, i % k));
    return ids;
  }

  @Override
  public float[] distances() {
    float[] distances = new float[queries() * k];
    for (int i = 0; i < distances.length; i++) {
      distances[i] = distance(i / k, i % k);
    }
    return distances;
  }

  public double score(int query, int rank) {
    return Double.longBitsToDouble(records.get(start(query) + Objects.checkIndex(rank, k)));
  }

  /** Makes the first k of some sorted rows a query's neighbours. */
  public void set(int query, ScoredRows sorted) {
    int start = start(query);
    for (int rank = 0; rank < k; rank++) {
      records.set(start + rank, Double.doubleToRawLongBits(sorted.score(rank)));
    }
    for (int rank = 0; rank < k; rank += 2) {
      long second = rank + 1 < k ? sorted.id(rank + 1) : 0;
      records.set(start + k + rank / 2, second << Integer.SIZE | sorted.id(rank));
    }
  }

  /**
   * Replaces the neighbours of some queries with those from another search.
   *
   * @param queries the number here of each of that search's queries
   * @param ids gives the id here of each of its points
   */
  public void setAll(int[] queries, RescoredNeighbors found, IntUnaryOperator ids) {
    ScoredRows list = new ScoredRows();
    for (int i = 0; i < queries.length; i++) {
      list.truncate(0);
      for (int rank = 0; rank < k; rank++) {
        list.add(found.score(i, rank), ids.applyAsInt(found.id(i, rank)));
      }
      set(queries[i], list);
    }
  }

  /**
   * Returns up to {@code wanted} of the best among these neighbours and those of the same queries
   * among other points, whose ids count from {@code first}.
   */
  public RescoredNeighbors mergedWith(RescoredNeighbors more, int first, int wanted) {
    int kept = Math.min(wanted, k + more.k);
    RescoredNeighbors merged =
        new RescoredNeighbors(LongPages.of(new long[length(queries(), kept)]), kept, metric);
    ScoredRows list = new ScoredRows();
    for (int query = 0; query < queries(); query++) {
      list.truncate(0);
      for (int rank = 0; rank < k; rank++) {
        list.add(score(query, rank), id(query, rank));
      }
      for (int rank = 0; rank < more.k; rank++) {
        list.add(more.score(query, rank), first + more.id(query, rank));
      }
      list.sort();
      merged.set(query, list);
    }
    return merged;
  }

  private int start(int query) {
    return Objects.checkIndex(query, queries()) * recordLength;
  }
}
