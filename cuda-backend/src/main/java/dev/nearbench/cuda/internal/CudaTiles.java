package dev.nearbench.cuda.internal;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.TensorTile;
import java.util.Optional;

/** Chooses the tensor-core tile for a card. */
final class CudaTiles {
  private static final int HOPPER = 90;

  /**
   * Two groups of the {@code mma.sync} tile with four stages: each has 16 KB a stage, 6 KB of
   * queues, and 1 KB that the driver reserves.
   */
  private static final int FOUR_STAGE_BYTES = 2 * (4 * 16 + 6 + 1) * 1024;

  private CudaTiles() {}

  /**
   * Returns the tile for a card, or none before Ampere. Two resident groups matter more than a long
   * ring, so a card with 100 KB, such as a GeForce, gets two stages.
   *
   * @param sharedBytes the shared memory of one multiprocessor
   */
  static Optional<TensorTile> forCard(int capability, int sharedBytes) {
    return capability == HOPPER
        ? Optional.of(new TensorTile(Program.of("knn/wgmma_filter.cu", 384), 2, 8, 2))
        : TensorTile.mma(capability, sharedBytes >= FOUR_STAGE_BYTES ? 4 : 2);
  }
}
