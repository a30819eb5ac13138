package dev.nearbench.gpu.internal.graph;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.lists.ListPrograms;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.metric.Score;

/** The kernels of the graph index. */
public final class GraphPrograms {
  public static final Program BUILD = Program.of("graph/build.cl", Program.SMALL_GROUP);

  /** The widest beam of the kernel that leaves room for more groups. */
  private static final int NARROW_BEAM = 256;

  /** How a walk scores a point. */
  public enum Guide {
    EXACT,
    CODES,
    /** Codes, by NVIDIA's instruction for four products. */
    DP4A
  }

  private GraphPrograms() {}

  public static Program encode(Score score) {
    return Program.of("graph/encode.cl", ListPrograms.WARP, score.define());
  }

  public static Program walk(Score score, Guide guide, int width, int threads) {
    return Program.of(
            "graph/walk.cl",
            threads,
            score.define(),
            "GUIDE_" + guide,
            "MAX_BEAM "
                + (width <= NARROW_BEAM
                    ? Integer.getInteger("narrow", NARROW_BEAM)
                    : GraphEngine.MAX_BEAM),
            "VISITED_BITS " + Integer.getInteger("visited", 11))
        .withResidentGroups(Integer.getInteger("walkres", 1));
  }

  public static Program rescore(Score score, int threads) {
    return Program.of("graph/rescore.cl", threads, score.define());
  }
}
