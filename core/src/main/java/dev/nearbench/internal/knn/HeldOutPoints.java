package dev.nearbench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Indexed points that stand in for new queries. Each is held out of its own answer together with
 * its <em>twins</em>: its copies, and up to a few points that are far nearer to it than any other.
 * A new query has no such neighbour, and finding one is so easy that it would flatter the index.
 *
 * @param twins for each query, the ascending ids of its twins and of itself
 * @param kthDistances for each query, what a search reports for the k-th of its other neighbours
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HeldOutPoints(RowSource queries, int[][] twins, double[] kthDistances) {
  /** More near points than this, copies aside, are a cluster that new queries fall into too. */
  public static final int MAX_DISTINCT_TWINS = 8;

  /** Twins are nearer than every other point by this factor. */
  private static final double SEPARATION = 4;

  /** A point with more copies than this is left out of the sample. */
  private static final int MAX_COPIES = 512;

  private static final int GROWTH = 8;
  private static final int MAX_DRAWN_VALUES = 1 << 22;

  /**
   * Draws a sample, which is empty if no point has k neighbours besides its twins.
   *
   * @param exact finds the true neighbours of some of the rows, so many for each
   */
  public static HeldOutPoints of(
      RowSource rows, Metric metric, int k, BiFunction<RowSource, Integer, Neighbors> exact) {
    int[] ids = distinctSample(rows, Calibration.sampleSize(k));
    RowSource sample = rows.select(ids);
    double[] own = ownDistances(sample, metric);
    for (int spare = MAX_DISTINCT_TWINS; ; spare *= GROWTH) {
      Neighbors found = exact.apply(sample, (int) Math.min(rows.size(), (long) k + spare));
      int[][] twins = new int[ids.length][];
      Arrays.setAll(twins, query -> twinsOf(found, query, ids[query], own[query], k));
      int[] usable = IntStream.range(0, ids.length).filter(i -> twins[i].length > 0).toArray();
      if (usable.length >= 0.9 * ids.length || spare >= MAX_COPIES || found.k() == rows.size()) {
        return new HeldOutPoints(
            sample.select(usable),
            IntStream.of(usable).mapToObj(query -> twins[query]).toArray(int[][]::new),
            IntStream.of(usable)
                .mapToDouble(query -> kthDistance(found, query, twins[query], k))
                .toArray());
      }
    }
  }

  /** Returns the most neighbours that a search needs beyond k, to find k that are not twins. */
  public int maxTwins() {
    return Stream.of(twins).mapToInt(ids -> ids.length).max().orElse(0);
  }

  /** Returns the distance of a query's k-th neighbour, leaving out some ascending ids. */
  static double kthDistance(Neighbors found, int query, int[] leftOut, int k) {
    return IntStream.range(0, found.k())
        .filter(rank -> Arrays.binarySearch(leftOut, found.id(query, rank)) < 0)
        .mapToDouble(rank -> found.preciseDistance(query, rank))
        .skip(k - 1L)
        .findFirst()
        .orElseThrow();
  }

  /** Counts a much-copied point once, and draws more widely if few points are left. */
  private static int[] distinctSample(RowSource rows, int wanted) {
    int dim = rows.dim();
    for (long drawn = wanted; ; drawn *= GROWTH) {
      int[] ids = Seeds.sample(1, 2, rows.count(), (int) Math.min(rows.size(), drawn));
      double[] values = rows.select(ids).doubles();
      Set<DoubleBuffer> seen = new TreeSet<>();
      int[] distinct =
          IntStream.range(0, ids.length)
              .filter(i -> seen.add(DoubleBuffer.wrap(values, i * dim, dim)))
              .map(i -> ids[i])
              .toArray();
      if (2 * distinct.length >= wanted
          || drawn >= rows.size()
          || GROWTH * drawn * dim > MAX_DRAWN_VALUES) {
        return IntStream.of(Seeds.sample(1, 2, distinct.length, Math.min(distinct.length, wanted)))
            .map(i -> distinct[i])
            .toArray();
      }
    }
  }

  /** Returns what a search reports between each row and itself. */
  private static double[] ownDistances(RowSource rows, Metric metric) {
    double[] own = new double[rows.count()];
    if (!Score.of(metric).isDistance()) {
      double[] values = rows.doubles();
      for (int at = 0; at < values.length; at++) {
        own[at / rows.dim()] += values[at] * values[at];
      }
    }
    return own;
  }

  /** Returns no id if its copies leave fewer than k of the neighbours that were found. */
  private static int[] twinsOf(Neighbors found, int query, int id, double own, int k) {
    IntToDoubleFunction gap = rank -> Math.abs(found.preciseDistance(query, rank) - own);
    double[] gaps = IntStream.range(0, found.k()).mapToDouble(gap).sorted().toArray();
    double limit = -1;
    for (int count = 1, distinct = 1;
        count <= gaps.length - k && distinct <= MAX_DISTINCT_TWINS;
        count++) {
      limit = SEPARATION * gaps[count - 1] < gaps[count] ? gaps[count - 1] : limit;
      distinct += gaps[count - 1] < gaps[count] ? 1 : 0;
    }
    if (gaps.length == k || (limit < 0 && gaps[0] == gaps[gaps.length - k])) {
      return new int[0];
    }
    double twinGap = limit;
    int[] twins =
        IntStream.concat(
                IntStream.of(id),
                IntStream.range(0, found.k())
                    .filter(rank -> gap.applyAsDouble(rank) <= twinGap)
                    .map(rank -> found.id(query, rank)))
            .distinct()
            .sorted()
            .toArray();
    return twins.length <= gaps.length - k ? twins : new int[0];
  }
}
