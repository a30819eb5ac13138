package dev.nearbench.internal;

import java.nio.ByteBuffer;

/**
 * Copies between a staging area and an array of int, long, float or double, from an offset in it
 * on.
 */
public final class HeapCopies {
  private HeapCopies() {}

  /** Moves some elements between the Java array and the start of a staging area. */
  @FunctionalInterface
  public interface Copy {
    void copy(ByteBuffer staged, int first, int count);
  }

  public static int width(Object array) {
    return array instanceof long[] || array instanceof double[] ? Long.BYTES : Integer.BYTES;
  }

  public static Copy from(Object array, int offset) {
    if (array instanceof int[] ints) {
      return (staged, first, count) -> staged.asIntBuffer().put(ints, offset + first, count);
    }
    if (array instanceof long[] longs) {
      return (staged, first, count) -> staged.asLongBuffer().put(longs, offset + first, count);
    }
    if (array instanceof double[] doubles) {
      return (staged, first, count) -> staged.asDoubleBuffer().put(doubles, offset + first, count);
    }
    return (staged, first, count) ->
        staged.asFloatBuffer().put((float[]) array, offset + first, count);
  }

  public static Copy into(Object array, int offset) {
    if (array instanceof int[] ints) {
      return (staged, first, count) -> staged.asIntBuffer().get(ints, offset + first, count);
    }
    if (array instanceof long[] longs) {
      return (staged, first, count) -> staged.asLongBuffer().get(longs, offset + first, count);
    }
    if (array instanceof double[] doubles) {
      return (staged, first, count) -> staged.asDoubleBuffer().get(doubles, offset + first, count);
    }
    return (staged, first, count) ->
        staged.asFloatBuffer().get((float[]) array, offset + first, count);
  }
}
