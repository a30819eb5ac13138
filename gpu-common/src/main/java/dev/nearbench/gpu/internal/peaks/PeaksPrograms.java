package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.gpu.internal.spatial.WalkPrograms;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.peaks.PairPass;
import java.util.function.Function;

/**
 * The kernels of density-peaks clustering, for a device that allows groups of {@code groupLimit}.
 */
public record PeaksPrograms(int groupLimit) {
  public static final Program GRAPH = Program.of("peaks/graph.cl", Program.SMALL_GROUP);

  static Program fit(Gpu gpu, Function<PeaksPrograms, Program> choice) {
    return gpu.fit(limit -> choice.apply(new PeaksPrograms(limit)));
  }

  public Program matrix(PairPass.Step step) {
    return Program.of("peaks/matrix.cl", Program.usualGroup(groupLimit), define(step));
  }

  /** Tallies take the registers that a second group would need. */
  public Program tiles(PairPass.Step step) {
    return new KnnPrograms(groupLimit)
        .tiled("peaks/tiles.cl", Score.L2, define(step))
        .withResidentGroups(1);
  }

  public static Program tree(PairPass.Step step, RowLayout layout) {
    return inTree("peaks/tree.cl", layout, define(step));
  }

  public static Program denser(RowLayout layout) {
    return inTree("peaks/denser.cl", layout, "WALK_HEADER \"kdtree/bucket_walk.h\"");
  }

  private static Program inTree(String file, RowLayout layout, String define) {
    return Program.of(
        file,
        Program.SMALL_GROUP,
        layout.define(),
        Score.L2.define(),
        "LEAF " + WalkPrograms.LEAF,
        define);
  }

  private static String define(PairPass.Step step) {
    return "STEP_" + step.name();
  }
}
