package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** The pairs of points that have coordinates. */
abstract class PointPairs extends Pairs {
  protected final DeviceRows points;

  PointPairs(Gpu gpu, DeviceRows points) {
    super(gpu);
    this.points = points;
  }

  @Override
  public int size() {
    return points.count();
  }

  @Override
  public Metric metric() {
    return Metric.L2;
  }

  @Override
  public float[] scores(int[] pairs) {
    int count = pairs.length / 2;
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer scores = scratch.bytes((long) count * Float.BYTES);
      gpu.launchEach(
          PeaksPrograms.GRAPH,
          "score_pairs",
          count,
          points.buffer(),
          points.dim(),
          scratch.copyOf(pairs),
          count,
          scores);
      return gpu.readFloats(scores, 0, count);
    }
  }
}
