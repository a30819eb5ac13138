package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.internal.peaks.PeaksSteps;
import dev.nearbench.internal.peaks.Sweep;

/** A way to sweep over all pairs of the points on a device. */
public abstract class Pairs implements PairScores {
  protected final Gpu gpu;

  Pairs(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Returns the way that stores no matrix and suits the dimension. */
  public static Pairs withoutMatrix(Gpu gpu, Buffers owner, DeviceRows points) {
    return points.dim() <= PeaksSteps.MOST_TREE_DIM
        ? new TreePairs(gpu, owner, points)
        : new TilePairs(gpu, points);
  }

  /** Queues a sweep. */
  abstract void sweep(Task task);

  @Override
  public final long[] histogram(Sweep sweep) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer counts = scratch.words(2L * (1 + Sweep.BINS), 0);
      sweep(new Task(sweep, counts));
      return gpu.readLongs(counts, 1 + Sweep.BINS);
    }
  }
}
