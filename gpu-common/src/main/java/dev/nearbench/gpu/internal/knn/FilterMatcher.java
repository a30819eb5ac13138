package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.range.Regions;

/**
 * {@code brute-force-radius}: one pass of the product filter, with the radius for every query's
 * limit, and exact scores for what passes. Queries with too many candidates go to {@link
 * TileMatcher}.
 */
public final class FilterMatcher implements Matcher {
  /** The most candidates of a query. Scoring many more would gain little on scoring every point. */
  private static final int MAX_CAPACITY = 8192;

  /** A sample of one point in this many shows which queries will overflow. */
  private static final int SAMPLE_STEP = 32;

  private final Gpu gpu;
  private final FilteredRows rows;
  private final DeviceRows queries;
  private final Regions balls;
  private final int capacity;

  private FilterMatcher(FilteredRows rows, DeviceRows queries, Regions balls) {
    this.rows = rows;
    this.queries = queries;
    this.balls = balls;
    gpu = rows.gpu();
    capacity = Math.min(MAX_CAPACITY, rows.data().count() / 8);
  }

  /**
   * Returns the method that suits some data, which it prepares in buffers that {@code owner} holds.
   */
  public static Matcher.Method method(
      Gpu gpu, Buffers owner, DeviceRows data, Metric metric, ProductTile tile) {
    if (!FilteredRows.suitsProduct(data, metric, tile)) {
      return (scratch, queries, balls) -> new TileMatcher(gpu, data, queries, balls);
    }
    FilteredRows rows = FilteredRows.of(gpu, owner, data, metric, tile);
    return (scratch, queries, balls) -> new FilterMatcher(rows, queries, balls);
  }

  @Override
  public void count(Buffer counts) {
    match(0, queries.count(), TileMatcher.Output.counting(counts));
  }

  @Override
  public void list(int first, int count, Buffer offsets, Buffer keys) {
    match(first, count, TileMatcher.Output.listing(offsets, first, keys));
  }

  private void match(int first, int count, TileMatcher.Output output) {
    int maxBatch = Math.max(1, rows.maxBatch(gpu.scratchBytes() * 3 / 8, capacity));
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer unanswered = LeftoverQueries.emptyList(gpu, scratch, count);
      // With a k of 0 all queries share this empty list, so their limits stay at the radius.
      Buffer noNeighbours = TopK.emptyLists(scratch, 1);
      int[] bounds = Sizes.evenBounds(first, first + count, maxBatch);
      for (int i = 0; count > 0 && i + 1 < bounds.length; i++) {
        try (Buffers batch = new Buffers(gpu)) {
          Candidates found =
              Candidates.allocate(
                  batch, bounds[i], bounds[i + 1] - bounds[i], capacity, balls.maxScore());
          collect(rows.filter().begin(batch, queries, found, noNeighbours, 0), found);
          rows.rerank(queries, found);
          gpu.launch(
              KnnPrograms.MATCHES,
              "take_matches",
              found.rows(),
              found.first(),
              found.counts(),
              found.entries(),
              capacity,
              balls.maxScore(),
              output.listing() ? 1 : 0,
              output.countsOrOffsets(),
              output.firstListed(),
              output.keys(),
              unanswered);
        }
      }
      LeftoverQueries.forEachBatch(
          gpu,
          queries,
          unanswered,
          Integer.BYTES,
          (left, picked) ->
              new TileMatcher(gpu, rows.data(), left, balls).matchFor(picked, output));
    }
  }

  private void collect(Filter.Batch batch, Candidates found) {
    int size = rows.data().count();
    int sample = Sizes.roundUp(size / SAMPLE_STEP, FilteredRows.SLICE_POINTS);
    batch.tighten(1);
    rows.collect(batch, found.rows(), 0, sample);
    gpu.launchOver(
        KnnPrograms.MATCHES,
        "abandon_crowded",
        found.rows(),
        found.rows(),
        (int) ((long) capacity * sample / size),
        capacity,
        found.counts(),
        found.thresholds());
    rows.collect(batch, found.rows(), sample, size);
  }
}
