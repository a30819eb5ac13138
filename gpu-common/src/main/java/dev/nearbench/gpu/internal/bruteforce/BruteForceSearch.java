package dev.nearbench.gpu.internal.bruteforce;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.copies.CopyRanks;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.FewPointsSearch;
import dev.nearbench.gpu.internal.knn.FilterSearch;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.metric.Score;
import java.util.Optional;

/**
 * {@code brute-force}: chooses the method for each search. A method that leaves some queries
 * unanswered passes them down this chain, whose end takes the same time on any data:
 *
 * <pre>
 * FilterSearch or FewPointsSearch  --&gt;  ClusteredSearch, if the data needs it  --&gt;  MergeSearch
 * </pre>
 */
public final class BruteForceSearch implements DeviceSearch {
  /** On fewer points, a trial would cost more than {@link MergeSearch} could lose. */
  private static final int MIN_TRIED_POINTS = 1 << 15;

  private static final int TRIAL_QUERIES = 128;
  private static final int TRIAL_K = 10;

  /** The trial's queries that may go to {@link MergeSearch} at no great cost. */
  private static final int MAX_UNANSWERED = 2;

  /** Building the lists takes about as long as {@link MergeSearch} of this many queries. */
  private static final int MIN_REPAYING_QUERIES = 2048;

  private final Gpu gpu;
  private final Buffers owner;
  private final DeviceRows data;
  private final Metric metric;
  private final ProductTile tile;
  private FilterSearch filter;
  private Optional<ClusteredSearch> clusters = Optional.empty();

  private boolean tried;

  /** Whether the trial flooded the plain filter with candidates. */
  private boolean hard;

  /** Whether the filter answers so few queries that the lists are searched in its place. */
  private boolean skipsFilter;

  /** Prepares the data as if it were easy, in buffers that {@code owner} holds. */
  public BruteForceSearch(
      Gpu gpu, Buffers owner, DeviceRows data, Metric metric, ProductTile tile) {
    this.gpu = gpu;
    this.owner = owner;
    this.data = data;
    this.metric = metric;
    this.tile = tile;
    filter = new FilterSearch(gpu, owner, data, metric, tile);
  }

  /** Tries the filter on some of the points, and builds what hard data needs. */
  public DeviceSearch fitted() {
    if (!tried
        && data.count() >= MIN_TRIED_POINTS
        && filter.filtersByProduct()
        && filter.suits(TRIAL_QUERIES, TRIAL_K)) {
      tried = true;
      try (Buffers scratch = new Buffers(gpu)) {
        fit(scratch, data.select(gpu, scratch, Seeds.sample(0, 0, data.count(), TRIAL_QUERIES)));
      }
    }
    return this;
  }

  /** Puts that off until a search is large enough to repay it alone. */
  public DeviceSearch fittedOnDemand() {
    return (queries, k, lists) ->
        (queries.count() >= MIN_REPAYING_QUERIES ? fitted() : this).search(queries, k, lists);
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists) {
    choose(queries.count(), k).search(queries, k, lists);
  }

  private DeviceSearch choose(int queries, int k) {
    FewQueriesSearch fewQueries = new FewQueriesSearch(gpu, data, metric);
    if (fewQueries.suits(queries, k)) {
      return fewQueries;
    }
    DeviceSearch merge = MergeSearch.withoutPhases(gpu, data, metric);
    FewPointsSearch fewPoints = new FewPointsSearch(gpu, data, metric, tile);
    if (!hard && fewPoints.suits(queries, k)) {
      return fewPoints.orElse(gpu, merge);
    }
    Optional<DeviceSearch> inLists =
        clusters.filter(lists -> lists.suits(k)).map(lists -> lists.orElse(gpu, merge));
    return (skipsFilter && inLists.isPresent()) || !filter.suits(queries, k)
        ? inLists.orElse(merge)
        : filter.orElse(gpu, inLists.orElse(merge));
  }

  /** Hides surplus copies, and then builds lists, while too many queries go unanswered. */
  private void fit(Buffers scratch, DeviceRows trial) {
    int left = filter.countUnanswered(gpu, trial, TRIAL_K);
    hard = left > MAX_UNANSWERED;
    if (!hard) {
      return;
    }
    Optional<CopyRanks> copies = CopyRanks.find(gpu, scratch, data, Optional.empty());
    if (copies.isPresent()) {
      filter = filter.hiding(owner, copies.get());
      left = filter.countUnanswered(gpu, trial, TRIAL_K);
    }
    // Residuals would change every inner product.
    if (left > MAX_UNANSWERED
        && Score.of(metric) == Score.L2
        && ClusteredSearch.buildBytes(data, tile) <= gpu.memory().freeBytes()) {
      Buffers listOwner = owner.nest();
      ClusteredSearch lists = new ClusteredSearch(gpu, listOwner, data, tile, copies);
      if (lists.suits(TRIAL_K) && lists.countUnanswered(gpu, trial, TRIAL_K) <= left / 2) {
        clusters = Optional.of(lists);
        skipsFilter = left > TRIAL_QUERIES / 2;
      } else {
        listOwner.close();
      }
    }
  }
}
