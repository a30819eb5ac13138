package dev.nearbench.gpu.internal.peaks;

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
}
