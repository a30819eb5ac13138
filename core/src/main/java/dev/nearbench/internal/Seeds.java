package dev.nearbench.internal;

import java.util.Random;

/** Random numbers that depend on nothing but their seed. */
public final class Seeds {
  private Seeds() {}

  /** Returns the sequence for one block of one stream. */
  public static Random random(long seed, int stream, int block) {
    return new Random(bits(seed, stream, block));
  }

  /** Returns 64 random bits for one item of one stream. */
  public static long bits(long seed, int stream, int item) {
    return mix(mix(seed) + ((long) stream << 32) + item);
  }

  /** One step of SplitMix64. */
  private static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
