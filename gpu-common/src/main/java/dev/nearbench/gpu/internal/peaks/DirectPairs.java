package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.peaks.PeaksSteps;

/** Pairs that are scored as they are met, with no matrix. */
public abstract class DirectPairs extends PointPairs {
  DirectPairs(Gpu gpu, DeviceRows points) {
    super(gpu, points);
  }

  /** Returns the way that stores no matrix and suits the dimension. */
  public static DirectPairs of(Gpu gpu, Buffers owner, DeviceRows points) {
    return points.dim() <= PeaksSteps.MOST_TREE_DIM
        ? new TreePairs(gpu, owner, points)
        : new TilePairs(gpu, points);
  }

  /** Queues a sweep from other points to these. For links, these must be in order of density. */
  abstract void visit(Task task, DeviceRows visitors);
}
