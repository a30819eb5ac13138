package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.refine.RefinedWindows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.WidenedRows;
import org.jspecify.annotations.Nullable;

/**
 * Searches float32 rows by their engines directly. For float64 queries an exact index builds a
 * float64 twin of itself, once; an approximate one rounds them.
 */
final class Float32Searcher implements Searcher {
  private final SearchPlan plan;
  private final IndexEngines engines;
  private @Nullable Searcher twin;

  Float32Searcher(SearchPlan plan, IndexEngines engines) {
    this.plan = plan;
    this.engines = engines;
  }

  @Override
  public PendingResult<Neighbors> nearest(
      KnnEngine view, RowSource queries, int k, boolean resident) {
    if (queries.isFloat64() && plan.exact()) {
      return twin().nearest(twin().engines().knn(), queries, k, resident);
    }
    RowSource rows = queries.isFloat64() ? HeapRows.copyOf(queries, 0, queries.count()) : queries;
    return (resident ? view.searchResident(rows, k) : PendingResult.of(view.search(rows, k)))
        .map(keys -> new ScoredNeighbors(keys, k, plan.metric()));
  }

  @Override
  public PendingResult<Matches> within(RowSource queries, double radius, boolean resident) {
    return queries.isFloat64()
        ? twin().within(queries, radius, resident)
        : list(engines.ranges(), queries, balls(radius), resident);
  }

  @Override
  public PendingResult<int[]> count(RowSource queries, double radius, boolean resident) {
    if (queries.isFloat64()) {
      return twin().count(queries, radius, resident);
    }
    return resident
        ? engines.ranges().countResident(queries, balls(radius))
        : PendingResult.of(engines.ranges().count(queries, balls(radius)));
  }

  @Override
  public PendingResult<Matches> overlapping(RowSource windows, boolean resident) {
    return overlapping(plan.store().workers(), engines.ranges(), windows, resident);
  }

  /** Answers windows of either precision by an engine over float32 points or boxes. */
  static PendingResult<Matches> overlapping(
      Workers workers, RangeEngine engine, RowSource windows, boolean resident) {
    return windows.isFloat64()
        ? PendingResult.of(
            new RefinedWindows(workers, engine.rows(), Rounding.none(windows.dim() / 2), engine)
                .overlapping(windows))
        : list(engine, windows, Regions.WINDOWS, resident);
  }

  @Override
  public boolean isExact() {
    return plan.exact();
  }

  @Override
  public IndexEngines engines() {
    return engines;
  }

  @Override
  public RowSource rows() {
    return engines.rows();
  }

  @Override
  public RowSource savedRows() {
    return rows();
  }

  @Override
  public Searcher restrictedTo(int[] ids) {
    return plan.build(rows().subset(ids));
  }

  @Override
  public synchronized void release() {
    engines.release();
    if (twin != null) {
      twin.release();
    }
  }

  private synchronized Searcher twin() {
    if (twin == null) {
      twin = plan.build(new WidenedRows(rows()));
    }
    return twin;
  }

  private Regions balls(double radius) {
    return Regions.balls(plan.metric(), (float) radius);
  }

  private static PendingResult<Matches> list(
      RangeEngine engine, RowSource queries, Regions regions, boolean resident) {
    return (resident
            ? engine.listResident(queries, regions)
            : PendingResult.of(engine.list(queries, regions)))
        .map(lists -> new KeyedMatches(lists, regions.metric()));
  }
}
