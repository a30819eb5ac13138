package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;

/** Scores every pair in register tiles, and tallies the scores where they stand. */
final class TilePairs extends DirectPairs {
  TilePairs(Gpu gpu, DeviceRows points) {
    super(gpu, points);
  }

  @Override
  void sweep(Task task) {
    visit(task, points);
  }

  @Override
  void visit(Task task, DeviceRows visitors) {
    gpu.launch(
        PeaksPrograms.of(gpu).tiles(task.step()),
        "sweep_tiles",
        Sizes.ceilDiv(visitors.count(), KnnPrograms.of(gpu).tile()),
        task.arguments(visitors.buffer(), visitors.count(), points.buffer(), size(), points.dim()));
  }
}
