package dev.nearbench.internal.permutation;

import dev.nearbench.Points;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.KnnEngine;

/** A backend's side of a permutation index. It searches as a {@link KnnEngine} does. */
public interface PermutationEngine {
  /** Takes from k to n candidates. */
  LongPages search(Points queries, int k, int candidates);

  Held<LongPages> searchResident(Points queries, int k, int candidates);

  /** Returns the data as it was given, in a form that this backend takes as queries. */
  Points data();

  PrefixTable table();

  /** Frees the index. Called once, possibly after the backend has closed. */
  void release();
}
