package dev.nearbench.gpu.internal.runtime;

/** Copies between a staging area and an array of int, long or float, from an offset in it on. */
final class HeapCopies {
  private HeapCopies() {}

  static int width(Object array) {
    return array instanceof long[] ? Long.BYTES : Integer.BYTES;
  }

  static Transfers.HeapCopy from(Object array, int offset) {
    if (array instanceof int[] ints) {
      return (staged, first, count) -> staged.asIntBuffer().put(ints, offset + first, count);
    }
    if (array instanceof long[] longs) {
      return (staged, first, count) -> staged.asLongBuffer().put(longs, offset + first, count);
    }
    return (staged, first, count) ->
        staged.asFloatBuffer().put((float[]) array, offset + first, count);
  }

  static Transfers.HeapCopy into(Object array, int offset) {
    if (array instanceof int[] ints) {
      return (staged, first, count) -> staged.asIntBuffer().get(ints, offset + first, count);
    }
    if (array instanceof long[] longs) {
      return (staged, first, count) -> staged.asLongBuffer().get(longs, offset + first, count);
    }
    return (staged, first, count) ->
        staged.asFloatBuffer().get((float[]) array, offset + first, count);
  }
}
