package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.float64.ScoredMatches;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.refine.RescoredMatches;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SelectedRows;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Exact float64 search of more rows than the heap can hold in float64. Each search builds a {@link
 * Float64Searcher} for one part after another, and merges their answers by score. Only the first
 * part's is kept.
 */
final class Float64Parts implements Searcher {
  /** A part's rows as given, as prepared and as kept, their rounded form, and room to spare. */
  private static final int BYTES_PER_VALUE = 64;

  private final SearchPlan plan;
  private final RowSource rows;
  private final Float64Metric metric;
  private final int partRows;
  private final Searcher firstPart;

  /** The rows must stay as they are. */
  Float64Parts(SearchPlan plan, RowSource rows) {
    this.plan = plan;
    this.rows = rows;
    metric = new Float64Metric(plan.metric(), rows.dim());
    // Two parts are held at a time, and a filter's searcher keeps another.
    long values = Math.min(Runtime.getRuntime().maxMemory() / 4 / BYTES_PER_VALUE, 1 << 27);
    partRows = Sizes.clamp(values / metric.width(), 1, rows.count());
    firstPart = build(0);
  }

  /** Returns whether the float64 form of rows, which is not yet made, would overfill the heap. */
  static boolean isNeeded(RowSource rows, Metric metric) {
    long values = rows.size() * new Float64Metric(metric, rows.dim()).width();
    return (!rows.isFloat64() || rows.isImmutable()) && !Heap.holdsInFloat64(values);
  }

  @Override
  public PendingResult<Neighbors> nearest(
      KnnEngine view, RowSource queries, int k, boolean resident) {
    Function<Searcher, RescoredNeighbors> search =
        part ->
            (RescoredNeighbors)
                part.nearest(part.engines().knn(), queries, Math.min(k, part.rows().count()), false)
                    .readOnce();
    RescoredNeighbors best = search.apply(firstPart);
    for (long first = partRows; first < rows.size(); first += partRows) {
      best = best.mergedWith(inPart(first, search), (int) first, k);
    }
    return PendingResult.of(best);
  }

  @Override
  public PendingResult<Matches> within(RowSource queries, double radius, boolean resident) {
    return collect(
        new RescoredMatches(queries.count(), metric::report),
        part -> part.within(queries, radius, false));
  }

  @Override
  public PendingResult<Matches> overlapping(RowSource windows, boolean resident) {
    return collect(
        new RescoredMatches(windows.count(), score -> score),
        part -> part.overlapping(windows, false));
  }

  @Override
  public PendingResult<int[]> count(RowSource queries, double radius, boolean resident) {
    int[] counts = new int[queries.count()];
    for (long first = 0; first < rows.size(); first += partRows) {
      int[] more = inPart(first, part -> part.count(queries, radius, false).readOnce());
      Arrays.setAll(counts, query -> counts[query] + more[query]);
    }
    return PendingResult.of(counts).map(int[]::clone);
  }

  @Override
  public boolean isExact() {
    return true;
  }

  @Override
  public IndexEngines engines() {
    return firstPart.engines();
  }

  @Override
  public RowSource rows() {
    return rows;
  }

  @Override
  public RowSource savedRows() {
    return rows;
  }

  @Override
  public Searcher restrictedTo(int[] ids) {
    return new Float64Parts(plan, new SelectedRows(rows, ids));
  }

  @Override
  public void release() {
    firstPart.release();
  }

  private PendingResult<Matches> collect(
      RescoredMatches all, Function<Searcher, PendingResult<Matches>> search) {
    for (long first = 0; first < rows.size(); first += partRows) {
      all.addAll((ScoredMatches) inPart(first, search).readOnce(), (int) first);
    }
    return PendingResult.of(all);
  }

  private <T> T inPart(long first, Function<Searcher, T> search) {
    if (first == 0) {
      return search.apply(firstPart);
    }
    Searcher part = build(first);
    try {
      return search.apply(part);
    } finally {
      part.release();
    }
  }

  private Searcher build(long first) {
    RowSource part = rows.slice(first, (int) Math.min(partRows, rows.size() - first));
    return BadRowException.numberingFrom(
        first, () -> plan.build(new DoubleRows(part.doubles(), part.dim(), part.prepared())));
  }
}
