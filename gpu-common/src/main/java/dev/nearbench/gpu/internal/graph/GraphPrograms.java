package dev.nearbench.gpu.internal.graph;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.metric.Score;

/** The kernels of the graph index. */
public final class GraphPrograms {
  public static final Program BUILD = Program.of("graph/build.cl", Program.SMALL_GROUP);

  /** Up to this width a walk needs so little local memory that its registers limit the groups. */
  private static final int NARROW_BEAM = 64;

  private static final int USUAL_BEAM = 256;
  private static final int NARROW_RESIDENT_THREADS = 1024;

  /** How a walk scores a point. */
  public enum Guide {
    EXACT,
    CODES,
    /** Codes, by NVIDIA's instruction for four products. */
    DP4A
  }

  private GraphPrograms() {}

  public static Program encode(Score score) {
    return Program.of("graph/encode.cl", Program.WARP, score.define());
  }

  public static Program walk(Score score, Guide guide, int width, int threads) {
    Program program = Program.of("graph/walk.cl", threads, score.define(), "GUIDE_" + guide);
    return width <= NARROW_BEAM
        ? program
            .with("MAX_BEAM " + NARROW_BEAM, "VISITED_BITS 10")
            .withResidentGroups(NARROW_RESIDENT_THREADS / threads)
        : program.with(
            "MAX_BEAM " + (width <= USUAL_BEAM ? USUAL_BEAM : GraphEngine.MAX_BEAM),
            "VISITED_BITS 11");
  }

  public static Program rescore(Score score, int threads) {
    return Program.of("graph/rescore.cl", threads, score.define());
  }
}
