package dev.nearbench.bench.internal.data;

import java.util.Random;

/** Independent random sequences from one seed. */
public final class Seeds {
  private Seeds() {}

  /** Returns the sequence for one block of one stream. */
  public static Random random(long seed, int stream, int block) {
    return new Random(mix(mix(seed) + ((long) stream << 32) + block));
  }

  /** SplitMix64's finaliser: {@link Random} starts alike from seeds that are alike. */
  private static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
