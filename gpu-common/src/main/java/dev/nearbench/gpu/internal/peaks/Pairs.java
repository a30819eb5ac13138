package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;

/** A way to run a {@link PairPass} over all pairs of the points on a device. */
public abstract class Pairs implements PairScores {
  protected final Gpu gpu;

  Pairs(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Queues a pass. */
  abstract void runPass(PairPassBuffers buffers);

  @Override
  public final long[] histogram(PairPass pass) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer counts = scratch.words(2L * (1 + PairPass.BINS), 0);
      runPass(new PairPassBuffers(pass, counts));
      return gpu.readLongs(counts, 1 + PairPass.BINS);
    }
  }

  /** The pairs of points that have coordinates. */
  abstract static class OfPoints extends Pairs {
    protected final DeviceRows points;

    OfPoints(Gpu gpu, DeviceRows points) {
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
}
