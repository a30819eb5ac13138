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

  /**
   * Returns {@code count} distinct ascending rows: a random one from each of as many equal
   * stretches.
   */
  public static int[] sample(long seed, int stream, int rows, int count) {
    int[] sample = new int[count];
    for (int i = 0; i < count; i++) {
      long first = (long) i * rows / count;
      sample[i] =
          (int) (first + Math.floorMod(bits(seed, stream, i), (i + 1L) * rows / count - first));
    }
    return sample;
  }

  /** One step of SplitMix64. */
  private static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
