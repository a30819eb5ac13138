package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;

/** Scores every pair in register tiles, and tallies the scores without storing them. */
final class TilePairs extends DirectPairs {
  TilePairs(Gpu gpu, DeviceRows points) {
    super(gpu, points);
  }

  @Override
  void runPass(PairPassBuffers buffers) {
    visit(buffers, points);
  }

  @Override
  void visit(PairPassBuffers buffers, DeviceRows visitors) {
    Program program = PeaksPrograms.fit(gpu, programs -> programs.tiles(buffers.step()));
    int tile = KnnPrograms.tile(program);
    double columnOperations = Score.L2.operations(points.dim()) * tile;
    // A launch has enough groups to fill the device, so it stays short only by covering a limited
    // span of the other points. The span does not depend on timing, since it decides the order of a
    // sum.
    int span =
        tile
            * Sizes.clamp(
                (long)
                    (gpu.operationsPerLaunch()
                        / gpu.residentGroups(program)
                        / columnOperations
                        / tile),
                1,
                Sizes.ceilDiv(size(), tile));
    int spans = Sizes.ceilDiv(size(), span);
    try (Buffer carried = gpu.allocate(spans == 1 ? 0 : (long) visitors.count() * Long.BYTES)) {
      for (int part = 0; part < spans; part++) {
        int first = part * span;
        int end = (int) Math.min(size(), (long) first + span);
        launchInSlices(
            program,
            "tally_tiles",
            Sizes.ceilDiv(visitors.count(), tile),
            columnOperations * (end - first),
            part,
            spans,
            buffers.arguments(
                visitors.buffer(),
                visitors.count(),
                points.buffer(),
                size(),
                points.dim(),
                first,
                end,
                carried));
      }
    }
  }
}
