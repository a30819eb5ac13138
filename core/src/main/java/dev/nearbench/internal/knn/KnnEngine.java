package dev.nearbench.internal.knn;

import dev.nearbench.Points;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;

/**
 * A backend's side of a kNN index. {@link CheckedKnnIndex} has checked the shapes and k; the engine
 * checks the coordinates, where they live. Results are k ascending {@link Keys} for each query.
 */
public interface KnnEngine {
  LongPages search(Points queries, int k);

  Held<LongPages> searchResident(Points queries, int k);

  /** Searches with the indexed points as the queries, own ids included. */
  LongPages searchSelf(int k);

  /** Frees the index. Called once, possibly after the backend has closed. */
  void release();
}
