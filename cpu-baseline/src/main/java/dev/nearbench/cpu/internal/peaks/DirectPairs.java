package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.peaks.PeaksPhases;

/** Pairs that are scored as they are met, with no matrix. */
public abstract class DirectPairs extends AllPairs.OfPoints {
  DirectPairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
  }

  /** Returns the way that stores no matrix and suits the dimension. It keeps the array. */
  public static DirectPairs of(Workers workers, float[] points, int dim) {
    return dim <= PeaksPhases.MAX_TREE_DIM
        ? new TreePairs(workers, points, dim)
        : new TilePairs(workers, points, dim);
  }

  /** Tallies the pairs of other points with these. For links, these must be in order of density. */
  abstract void visit(PairPassTask task, float[] visitors);
}
