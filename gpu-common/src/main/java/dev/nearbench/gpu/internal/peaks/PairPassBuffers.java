package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.internal.peaks.PairPass;
import java.util.stream.Stream;

/** A pass over all pairs with its inputs and output, as {@code peaks/tally.h} describes them. */
record PairPassBuffers(
    PairPass pass, boolean partial, Buffer ownTags, Buffer tags, Buffer rho, Buffer out) {
  /** For a pass of the points against each other. */
  PairPassBuffers(PairPass pass, Buffer tags, Buffer rho, Buffer out) {
    this(pass, false, tags, tags, rho, out);
  }

  /** For a pass that reads only the scores. */
  PairPassBuffers(PairPass pass, Buffer out) {
    this(pass, out, out, out);
  }

  /** For a pass of visitors against the points, which leaves each visitor's tally unfinished. */
  static PairPassBuffers ofVisitors(
      PairPass pass, Buffer ownTags, Buffer tags, Buffer rho, Buffer out) {
    return new PairPassBuffers(pass, true, ownTags, tags, rho, out);
  }

  PairPass.Step step() {
    return pass.step();
  }

  /** Returns the {@code PASS_PARAMETERS}, and then a kernel's own. */
  Object[] arguments(Object... own) {
    return Stream.concat(
            Stream.of(
                pass.low(),
                pass.limit(),
                pass.shift(),
                pass.scale(),
                pass.diameter(),
                partial ? 1 : 0,
                ownTags,
                tags,
                rho,
                out),
            Stream.of(own))
        .toArray();
  }
}
