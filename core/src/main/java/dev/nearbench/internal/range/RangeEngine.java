package dev.nearbench.internal.range;

import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.rows.RowSource;

/**
 * A backend's side of radius and window queries. {@link CheckedRangeIndex} has checked the shapes;
 * the engine checks the coordinates, in whichever memory holds them. The resident forms leave their
 * results on the device, if there is one.
 */
public interface RangeEngine {
  ScoredIdLists list(RowSource queries, Regions regions);

  default PendingResult<ScoredIdLists> listResident(RowSource queries, Regions regions) {
    return PendingResult.of(list(queries, regions));
  }

  int[] count(RowSource queries, Regions regions);

  default PendingResult<int[]> countResident(RowSource queries, Regions regions) {
    return PendingResult.of(count(queries, regions)).map(int[]::clone);
  }

  /** Returns the indexed points in the order of their ids, for a self-join. */
  RowSource rows();

  /** Frees device memory. Called once, possibly after the backend has closed. */
  default void release() {}
}
