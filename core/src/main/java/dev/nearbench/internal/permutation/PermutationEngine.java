package dev.nearbench.internal.permutation;

import dev.nearbench.internal.knn.KnnEngine;
import java.util.function.IntUnaryOperator;

/** A backend's side of a permutation index. */
public interface PermutationEngine {
  /**
   * Returns a view of the index as a kNN engine. Releasing any view frees the index.
   *
   * @param candidates gives, for a k, how many objects a query re-ranks: from k to n
   */
  KnnEngine searching(IntUnaryOperator candidates);

  PrefixTable table();
}
