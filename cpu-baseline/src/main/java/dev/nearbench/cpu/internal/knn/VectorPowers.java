package dev.nearbench.cpu.internal.knn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * General Lp distances, a vector of points at a time. The Vector API's own {@code pow} is a scalar
 * loop on many JDK builds, so powers come from series for log2 and exp2, good to about 2e-7.
 */
public final class VectorPowers {
  /** The exponent whose power {@link #exp2} gives as 0. */
  public static final float MIN_EXPONENT = -127;

  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int MANTISSA_BITS = 23;
  private static final int ROOT_HALF_BITS = 0x3f3504f3;
  private static final float LN2 = (float) Math.log(2);

  /** Adding this rounds a small float to an integer, which then stands in the sum's low bits. */
  private static final float ROUNDER = 0x1.8p23f;

  private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

  /** The series read 0 as 2^-127. Below this p, that error's p-th power is not negligible. */
  private static final float MIN_P = 0.5f;

  private VectorPowers() {}

  /**
   * Replaces the largest gaps at {@code out[at]} with distances. Gaps are taken relative to the
   * largest, so that no power leaves the range of a float.
   */
  static void distances(
      float p, float[] q, int queryAt, float[] x, int pointAt, int dim, float[] out, int at) {
    float[] terms = new float[dim * SPECIES.length()];
    FloatVector largest = FloatVector.fromArray(SPECIES, out, at).max(Float.MIN_VALUE);
    for (int axis = 0; axis < dim; axis++) {
      FloatVector.fromArray(SPECIES, x, pointAt + axis * 2 * SPECIES.length())
          .sub(q[queryAt + axis * Tiles.ROWS])
          .abs()
          .div(largest)
          .intoArray(terms, axis * SPECIES.length());
    }
    raise(terms, terms.length, p, p);
    FloatVector sum = FloatVector.zero(SPECIES);
    for (int i = 0; i < terms.length; i += SPECIES.length()) {
      sum = sum.add(FloatVector.fromArray(SPECIES, terms, i));
    }
    sum.intoArray(terms, 0);
    raise(terms, SPECIES.length(), 1 / p, p);
    FloatVector.fromArray(SPECIES, terms, 0)
        .mul(FloatVector.fromArray(SPECIES, out, at))
        .intoArray(out, at);
  }

  /**
   * Raises values to a power in place. The logarithm and the exponential are separate loops: in one
   * method, C2 stops inlining and boxes the vectors.
   */
  private static void raise(float[] values, int count, float exponent, float p) {
    if (p < MIN_P) {
      for (int i = 0; i < count; i++) {
        values[i] = (float) Math.pow(values[i], exponent);
      }
    } else {
      log2Times(values, count, exponent);
      exp2(values, 0, count);
    }
  }

  /** With x = 2^e m and s = (m - 1) / (m + 1), ln m = 2 (s + s^3/3 + s^5/5 + ..). */
  private static void log2Times(float[] values, int count, float factor) {
    for (int i = 0; i < count; i += SPECIES.length()) {
      IntVector bits = FloatVector.fromArray(SPECIES, values, i).reinterpretAsInts();
      IntVector e = bits.sub(ROOT_HALF_BITS).lanewise(VectorOperators.ASHR, MANTISSA_BITS);
      FloatVector m =
          bits.sub(e.lanewise(VectorOperators.LSHL, MANTISSA_BITS)).reinterpretAsFloats();
      FloatVector s = m.sub(1).div(m.add(1));
      FloatVector square = s.mul(s);
      FloatVector series =
          square.mul(1f / 7).add(1f / 5).mul(square).add(1f / 3).mul(square).add(1);
      series
          .mul(s)
          .mul(2 / LN2)
          .add(e.add(ROUNDER_BITS).reinterpretAsFloats().sub(ROUNDER))
          .mul(factor)
          .intoArray(values, i);
    }
  }

  /** Raises 2 to some values in place, a whole vector at a time. */
  public static void exp2(float[] values, int from, int end) {
    for (int i = from; i < end; i += SPECIES.length()) {
      FloatVector y = FloatVector.fromArray(SPECIES, values, i);
      y = y.blend(MIN_EXPONENT, y.lt(-100f));
      FloatVector rounded = y.add(ROUNDER);
      FloatVector t = y.sub(rounded.sub(ROUNDER)).mul(LN2);
      FloatVector series =
          t.mul(1f / 720)
              .add(1f / 120)
              .mul(t)
              .add(1f / 24)
              .mul(t)
              .add(1f / 6)
              .mul(t)
              .add(0.5f)
              .mul(t)
              .add(1)
              .mul(t)
              .add(1);
      series
          .reinterpretAsInts()
          .add(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, MANTISSA_BITS))
          .reinterpretAsFloats()
          .intoArray(values, i);
    }
  }
}
