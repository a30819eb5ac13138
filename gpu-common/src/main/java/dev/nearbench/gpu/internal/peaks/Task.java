package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.internal.peaks.PairPass;
import java.util.stream.Stream;

/** A sweep with its buffers, as {@code peaks/tally.h} describes them. */
record Task(PairPass sweep, boolean partial, Buffer ownTags, Buffer tags, Buffer rho, Buffer out) {
  /** Makes a task of the points with each other. */
  Task(PairPass sweep, Buffer tags, Buffer rho, Buffer out) {
    this(sweep, false, tags, tags, rho, out);
  }

  /** Makes a task that reads only the scores. */
  Task(PairPass sweep, Buffer out) {
    this(sweep, out, out, out);
  }

  /** Makes a task that leaves each visitor's tally unfinished. */
  static Task ofVisitors(PairPass sweep, Buffer ownTags, Buffer tags, Buffer rho, Buffer out) {
    return new Task(sweep, true, ownTags, tags, rho, out);
  }

  PairPass.Step step() {
    return sweep.step();
  }

  /** Returns the {@code TASK_PARAMETERS}, and then a kernel's own. */
  Object[] arguments(Object... own) {
    return Stream.concat(
            Stream.of(
                sweep.low(),
                sweep.limit(),
                sweep.shift(),
                sweep.scale(),
                partial ? 1 : 0,
                ownTags,
                tags,
                rho,
                out),
            Stream.of(own))
        .toArray();
  }
}
