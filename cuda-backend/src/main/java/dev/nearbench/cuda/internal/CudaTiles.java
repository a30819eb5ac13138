package dev.nearbench.cuda.internal;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.TensorTile;
import java.util.Optional;

/** Chooses the tensor-core tile for a card. */
final class CudaTiles {
  private static final int HOPPER = 90;

  private CudaTiles() {}

  /** Returns the tile for a compute capability, or none for cards before Ampere. */
  static Optional<TensorTile> forCapability(int capability) {
    return capability == HOPPER
        ? Optional.of(new TensorTile(Program.of("knn/wgmma_filter.cu", 384), 2, 8, 2))
        : TensorTile.mma(capability, 4);
  }
}
