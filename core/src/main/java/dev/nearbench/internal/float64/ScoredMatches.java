package dev.nearbench.internal.float64;

import dev.nearbench.Matches;

/** Matches with their float64 scores, which order them more finely than their distances do. */
public interface ScoredMatches extends Matches {
  double score(int query, int rank);
}
