package dev.nearbench.gpu.internal.lists;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.metric.Score;

/** The kernels around a scan of lists, which are the same on every device. */
public final class ListPrograms {
  public static final Program PLAN = Program.of("lists/plan.cl", Program.SMALL_GROUP);

  public static final Program TRIANGLE = Program.of("lists/triangle.cl", Program.SMALL_GROUP);

  private ListPrograms() {}

  public static Program finish(Score score) {
    return Program.of("lists/finish.cl", Program.WARP, score.define());
  }

  public static Program fetch(Score score) {
    return Program.of("lists/fetch.cl", Program.WARP, score.define());
  }

  public static Program nearest(Score score) {
    return Program.of("lists/nearest.cl", Program.SMALL_GROUP, score.define());
  }

  public static Program stream(Score score) {
    return Program.of("lists/stream.cl", Program.WARP, score.define());
  }
}
