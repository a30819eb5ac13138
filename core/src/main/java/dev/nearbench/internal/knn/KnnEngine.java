package dev.nearbench.internal.knn;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.rows.RowSource;

/**
 * A backend's side of a kNN index. {@link CheckedKnnIndex} has checked the shapes and k; the engine
 * checks the coordinates, in whichever memory holds them. Results are k ascending {@link ScoredId}
 * keys for each query.
 */
public interface KnnEngine {
  LongPages search(RowSource queries, int k);

  /** Does as {@link #search}, but leaves the result on the device if there is one. */
  default PendingResult<LongPages> searchResident(RowSource queries, int k) {
    return PendingResult.of(search(queries, k));
  }

  /** Runs a round of a float64 search, for an engine that was built on {@code round.data()}. */
  default Rescoring.Result searchAndRescore(RowSource preparedQueries, Rescoring round) {
    return round.onHost(preparedQueries, rounded -> search(rounded, round.candidates()));
  }

  /** Returns the indexed points in the order of their ids, for a self-join or a file. */
  RowSource rows();

  /** Frees device memory. Called once, possibly after the backend has closed. */
  default void release() {}
}
