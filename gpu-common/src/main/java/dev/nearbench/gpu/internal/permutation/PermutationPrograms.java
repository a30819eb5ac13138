package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.permutation.Agreement;

/** The kernels of permutation indexing, for a device that allows groups of {@code groupLimit}. */
public record PermutationPrograms(int groupLimit) {

  static Program inverted(Gpu gpu) {
    return gpu.fit(limit -> new PermutationPrograms(limit).inverted());
  }

  public Program inverted() {
    return Program.of(
        "permutation/inverted.cl",
        Program.usualGroup(groupLimit),
        "BLOCK_BITS " + Agreement.BLOCK_BITS,
        "LEVELS " + Agreement.LEVELS);
  }

  public static Program pivots(Score score) {
    return Program.of("permutation/pivots.cl", Program.SMALL_GROUP, score.define());
  }
}
