package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.stream.Stream;

/** Pairs that are scored as they are met, with no matrix. */
public abstract class DirectPairs extends Pairs.OfPoints {
  DirectPairs(Gpu gpu, DeviceRows points) {
    super(gpu, points);
  }

  /** Returns a k-d tree's pairs in low dimensions, and register tiles' in higher ones. */
  public static DirectPairs of(Gpu gpu, Buffers owner, DeviceRows points) {
    return points.dim() <= PeaksPhases.MAX_TREE_DIM
        ? new TreePairs(gpu, owner, points)
        : new TilePairs(gpu, points);
  }

  /**
   * Queues a pass that tallies each visitor against these points. For {@code NEAREST}, these points
   * must be in order of density.
   */
  abstract void visit(PairPassBuffers buffers, DeviceRows visitors);

  /**
   * Queues a kernel whose first parameter is the first group of a slice, and reports its progress
   * as one of the equal parts of a pass.
   */
  final void launchInSlices(
      Program program,
      String kernel,
      int groups,
      double groupOperations,
      int part,
      int parts,
      Object... arguments) {
    gpu.inSlices(
        program,
        groups,
        groupOperations,
        (firstGroup, count) -> {
          gpu.progress((part + (double) firstGroup / groups) / parts);
          gpu.launch(
              program,
              kernel,
              count,
              Stream.concat(Stream.of(firstGroup), Stream.of(arguments)).toArray());
        });
  }
}
