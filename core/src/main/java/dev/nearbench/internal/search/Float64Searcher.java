package dev.nearbench.internal.search;

import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.refine.RefinedIndex;
import dev.nearbench.internal.refine.RefinedKnn;
import dev.nearbench.internal.refine.RefinedRadius;
import dev.nearbench.internal.refine.RefinedWindows;
import dev.nearbench.internal.rows.RowSource;

/** Searches through the refinement layer, whose results are always on the Java heap. */
record Float64Searcher(RefinedIndex index, boolean isExact) implements Searcher {
  @Override
  public PendingResult<Neighbors> nearest(
      KnnEngine view, RowSource queries, int k, boolean resident) {
    return PendingResult.of(RefinedKnn.search(index.with(view), prepare(queries), k));
  }

  @Override
  public PendingResult<Matches> within(RowSource queries, double radius, boolean resident) {
    return PendingResult.of(RefinedRadius.list(index, prepare(queries), radius));
  }

  @Override
  public PendingResult<int[]> count(RowSource queries, double radius, boolean resident) {
    PendingResult<int[]> counts =
        PendingResult.of(RefinedRadius.count(index, prepare(queries), radius));
    // A resident result can be read again, and each reader may change its array.
    return resident ? counts.map(int[]::clone) : counts;
  }

  @Override
  public PendingResult<Matches> overlapping(RowSource windows, boolean resident) {
    RoundedRows data = index.data();
    return PendingResult.of(
        new RefinedWindows(data.workers(), data.rows(), data.rounding(), engines().ranges())
            .overlapping(windows));
  }

  @Override
  public IndexEngines engines() {
    return index.engines();
  }

  @Override
  public RowSource rows() {
    return index.data().rows();
  }

  @Override
  public RowSource savedRows() {
    return index.data().metric().toSaved(rows());
  }

  @Override
  public Searcher restrictedTo(int[] ids) {
    RoundedRows part =
        RoundedRows.of(index.data().store(), index.data().metric(), rows().select(ids));
    return new Float64Searcher(RefinedIndex.of(part, index.builder(), index.exact()), isExact);
  }

  @Override
  public void release() {
    index.release();
  }

  private RowSource prepare(RowSource queries) {
    return index.data().metric().prepare(index.data().workers(), queries, "queries");
  }
}
