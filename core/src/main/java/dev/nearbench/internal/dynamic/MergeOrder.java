package dev.nearbench.internal.dynamic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;

/** Merges the shortest neighbours first, so that a long part is not copied for each short one. */
public final class MergeOrder {
  private MergeOrder() {}

  /** Returns the merge of all the parts; {@code merge} gets the earlier of two first. */
  public static <T> T mergeAll(List<T> parts, ToLongFunction<T> size, BinaryOperator<T> merge) {
    List<T> left = new ArrayList<>(parts);
    while (left.size() > 1) {
      int first = 0;
      long minSize = Long.MAX_VALUE;
      for (int i = 0; i + 1 < left.size(); i++) {
        long pairSize = size.applyAsLong(left.get(i)) + size.applyAsLong(left.get(i + 1));
        if (pairSize < minSize) {
          minSize = pairSize;
          first = i;
        }
      }
      T later = left.remove(first + 1);
      left.set(first, merge.apply(left.get(first), later));
    }
    return left.get(0);
  }
}
