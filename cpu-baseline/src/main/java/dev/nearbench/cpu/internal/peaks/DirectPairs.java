package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.peaks.PeaksPhases;

/** Pairs that are scored on the fly, with no distance matrix. */
public abstract class DirectPairs extends PointPairs {
  DirectPairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
  }

  /** Returns a k-d tree in few dimensions, and tiles otherwise. It keeps the array. */
  public static DirectPairs of(Workers workers, float[] points, int dim) {
    return dim <= PeaksPhases.MAX_TREE_DIM
        ? new TreePairs(workers, points, dim)
        : new TilePairs(workers, points, dim);
  }

  /**
   * Runs a pass from other points, the visitors, to these. For {@link PairPassTask.Links}, these
   * points must be in order of falling density.
   */
  abstract void visit(PairPassTask task, float[] visitors);
}
