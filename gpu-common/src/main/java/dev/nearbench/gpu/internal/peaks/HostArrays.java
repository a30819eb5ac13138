package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.runtime.Spare;

/** Where the arrays of a graph and its clusters come from, when they are read. */
record HostArrays(
    Spare<float[]> rho, Spare<float[]> delta, Spare<int[]> neighbours, Spare<int[]> labels) {
  /** Shorter arrays are cleared in a few microseconds. */
  private static final int MIN_AHEAD = 1 << 14;

  /** Starts to make one of each if the input was in Java arrays, as the results will then be. */
  static HostArrays of(int size, boolean fromHeap) {
    boolean ahead = fromHeap && size >= MIN_AHEAD;
    return new HostArrays(
        new Spare<>(() -> new float[size], ahead),
        new Spare<>(() -> new float[size], ahead),
        new Spare<>(() -> new int[size], ahead),
        new Spare<>(() -> new int[size], ahead));
  }
}
