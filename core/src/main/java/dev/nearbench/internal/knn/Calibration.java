package dev.nearbench.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Measures an index's recall on a sample of queries, against its own search at the greatest effort.
 */
public final class Calibration {
  /** What an index aims at when it is given no effort. */
  public static final double DEFAULT_RECALL = 0.95;

  public static final SearchOptions EXACT = SearchOptions.defaults().withEffort(Integer.MAX_VALUE);

  private static final int SAMPLE = 1000;

  /** With a large k, fewer queries give as many neighbours, and as steady a recall. */
  private static final int MAX_NEIGHBOURS = 1 << 18;

  private static final int MIN_SAMPLE = 32;

  private final int size;
  private final Function<SearchOptions, Neighbors> search;

  /** For each query the ascending ids that do not count. */
  private final int[][] leftOut;

  private final double[] kthDistances;
  private final int k;

  /** Minus one for the inner product, so that a lower signed distance is always nearer. */
  private final double sign;

  private Calibration(
      KnnIndex index,
      int[][] leftOut,
      double[] kthDistances,
      int k,
      Function<SearchOptions, Neighbors> search) {
    this.search = search;
    this.leftOut = leftOut;
    this.kthDistances = kthDistances;
    this.k = k;
    size = index.size();
    sign = Score.of(index.metric()).isDistance() ? 1 : -1;
  }

  public static Calibration ofQueries(KnnIndex index, Points queries, int k) {
    return withExactSearch(index, queries, new int[queries.size()][0], k, k);
  }

  /**
   * Takes some of the indexed points as the queries, none of which is its own neighbour, as in a
   * self-join.
   *
   * @param data all of them, of which there are more than k
   */
  public static Calibration ofData(KnnIndex index, RowSource data, int[] ids, int k) {
    return withExactSearch(
        index,
        new SourcePoints(data.select(ids), RowMetadata.NONE),
        IntStream.of(ids).mapToObj(id -> new int[] {id}).toArray(int[][]::new),
        k,
        k + 1);
  }

  /** Does the same, with a search that finds k neighbours of each point besides its twins. */
  public static Calibration ofHeldOut(
      KnnIndex index, HeldOutPoints sample, int k, Function<SearchOptions, Neighbors> search) {
    return new Calibration(index, sample.twins(), sample.kthDistances(), k, search);
  }

  private static Calibration withExactSearch(
      KnnIndex index, Points queries, int[][] leftOut, int k, int listed) {
    Neighbors exact = index.search(queries, listed, EXACT);
    double[] kthDistances = new double[leftOut.length];
    Arrays.setAll(
        kthDistances, query -> HeldOutPoints.kthDistance(exact, query, leftOut[query], k));
    return new Calibration(
        index, leftOut, kthDistances, k, options -> index.search(queries, listed, options));
  }

  /** Returns how many queries are enough to calibrate a search for k neighbours. */
  public static int sampleSize(int k) {
    return Sizes.clamp(MAX_NEIGHBOURS / k, MIN_SAMPLE, SAMPLE);
  }

  /** Refuses what {@link KnnIndex#calibrate} cannot work with. */
  public static void check(Points sample, double recall) {
    if (!(recall > 0 && recall <= 1)) {
      throw new IllegalArgumentException(
          "recall is " + recall + "; use a share above 0 and up to 1");
    }
    if (sample.size() == 0) {
      throw new IllegalArgumentException(
          "there are no queries to calibrate with; give about a thousand");
    }
  }

  /**
   * Returns the options of the least effort that reaches a recall. No sample can vouch for a recall
   * of 1.
   */
  public SearchOptions optionsFor(double recall) {
    if (recall == 1) {
      return EXACT;
    }
    EffortSearch search =
        new EffortSearch(
            effort -> recallWith(SearchOptions.defaults().withEffort(effort)), 1, size, size);
    int effort = search.least(recall);
    return search.recallAt(effort).reaches(recall)
        ? SearchOptions.defaults().withEffort(effort)
        : EXACT;
  }

  public int queries() {
    return kthDistances.length;
  }

  /** Counts the neighbours that are no farther than the true k-th. */
  public Recall recallWith(SearchOptions options) {
    Neighbors found = search.apply(options);
    int[] hits = new int[queries()];
    for (int query = 0; query < hits.length; query++) {
      for (int rank = 0; rank < found.k() && hits[query] < k; rank++) {
        boolean near = sign * found.preciseDistance(query, rank) <= sign * kthDistances[query];
        hits[query] +=
            near && Arrays.binarySearch(leftOut[query], found.id(query, rank)) < 0 ? 1 : 0;
      }
    }
    return Recall.of(hits, k);
  }
}
