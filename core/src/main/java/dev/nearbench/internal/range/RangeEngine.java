package dev.nearbench.internal.range;

import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.RadiusRescoring;
import dev.nearbench.internal.float64.RescoredLists;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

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

  /**
   * Runs a whole float64 search on the device, for an engine that was built on {@code
   * round.data()}. It returns nothing where the host must do the rounding and scoring.
   */
  default Optional<RescoredLists> listAndRescore(RowSource preparedQueries, RadiusRescoring round) {
    return Optional.empty();
  }

  /** Does the same for counts. */
  default Optional<int[]> countAndRescore(RowSource preparedQueries, RadiusRescoring round) {
    return Optional.empty();
  }

  /** Returns the indexed points in the order of their ids, for a self-join. */
  RowSource rows();

  /** Frees device memory. Called once, possibly after the backend has closed. */
  default void release() {}
}
