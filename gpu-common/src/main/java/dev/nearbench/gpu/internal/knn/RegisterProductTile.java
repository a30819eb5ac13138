package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.lists.ListTile;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** The portable product: float32, in register tiles. */
public final class RegisterProductTile implements ProductTile {
  @Override
  public boolean half() {
    return false;
  }

  @Override
  public int dimMultiple() {
    return 8;
  }

  @Override
  public int minDim() {
    return 7;
  }

  @Override
  public ListTile listTile() {
    return ListTile.PORTABLE;
  }

  @Override
  public void filter(Gpu gpu, Operands operands, int first, int end, Candidates found) {
    Program program = KnnPrograms.fit(gpu, KnnPrograms::productFilter);
    // The points were shuffled as they were packed, hence the stride of 1.
    gpu.launch(
        program,
        "filter",
        KnnPrograms.tiles(program, found.rows(), end - first),
        operands.queries(),
        0,
        found.rows(),
        operands.points(),
        end,
        1,
        operands.biases(),
        first,
        end,
        operands.paddedDim(),
        0f,
        found.thresholds(),
        found.counts(),
        found.entries(),
        found.capacity());
  }
}
