package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.PermutationOptions;
import dev.nearbench.cpu.internal.knn.Tiles;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.internal.permutation.PrefixPlan;
import java.util.Arrays;

/** Finds the least of a row of scores, in order. One thread uses it. */
final class Selector {
  private final Tiles tiles = Tiles.best();
  private final PermutationOptions.Selection selection;
  private final int columns;
  private final int wanted;
  private final long[] keys;

  Selector(PrefixPlan plan) {
    selection = plan.options().selection();
    columns = plan.pivots();
    wanted = plan.prefix();
    keys = new long[columns];
  }

  /**
   * Writes the columns of the row that starts at {@code from} to {@code entries}, from {@code to}
   * on.
   */
  void select(float[] scores, int from, int[] entries, int to) {
    int listed =
        selection == PermutationOptions.Selection.TOP_K && columns > 4 * wanted
            ? listNear(scores, from)
            : listAll(scores, from);
    if (selection == PermutationOptions.Selection.FULL_SORT) {
      Arrays.sort(keys);
    } else {
      partition(listed);
      Arrays.sort(keys, 0, wanted);
    }
    for (int rank = 0; rank < wanted; rank++) {
      entries[to + rank] = Keys.id(keys[rank]);
    }
  }

  private int listAll(float[] scores, int from) {
    for (int column = 0; column < columns; column++) {
      keys[column] = Keys.of(scores[from + column], column);
    }
    return columns;
  }

  /** The least scores of disjoint runs of columns give a bound that few others are within. */
  private int listNear(float[] scores, int from) {
    int runs = 2 * wanted;
    int length = columns / runs;
    for (int run = 0, at = from; run < runs; run++) {
      int least = Integer.MAX_VALUE;
      for (int end = at + length; at < end; at++) {
        least = Math.min(least, Float.floatToRawIntBits(scores[at]));
      }
      keys[run] = Keys.of(Float.intBitsToFloat(least), run);
    }
    partition(runs);
    long bound = 0;
    for (int run = 0; run < wanted; run++) {
      bound = Math.max(bound, keys[run]);
    }
    float limit = Math.nextUp(Keys.score(bound));
    int end = from + columns;
    int listed = 0;
    for (int at = tiles.nextBelow(scores, from, end, limit);
        at < end;
        at = tiles.nextBelow(scores, at + 1, end, limit)) {
      keys[listed++] = Keys.of(scores[at], at - from);
    }
    return listed;
  }

  /**
   * Brings the least of some keys to the front by quickselect, with a partition that has no branch
   * to mispredict. The keys are distinct.
   */
  private void partition(int count) {
    int low = 0;
    int high = count;
    while (low < wanted && wanted < high) {
      int middle = (low + high) >>> 1;
      long splitter = keys[middle];
      keys[middle] = keys[high - 1];
      int below = low;
      for (int at = low; at < high - 1; at++) {
        long key = keys[at];
        keys[at] = keys[below];
        keys[below] = key;
        below += (int) ((key - splitter) >>> 63);
      }
      keys[high - 1] = keys[below];
      keys[below] = splitter;
      if (below < wanted) {
        low = below + 1;
      } else {
        high = below;
      }
    }
  }
}
