package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.PermutationOptions;
import dev.nearbench.cpu.internal.knn.KeyHeap;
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
    switch (selection) {
      case TOP_K -> keepLeast(scores, from);
      case PARTIAL_SORT -> {
        list(scores, from);
        partition();
      }
      case FULL_SORT -> list(scores, from);
    }
    Arrays.sort(keys, 0, selection == PermutationOptions.Selection.FULL_SORT ? columns : wanted);
    for (int rank = 0; rank < wanted; rank++) {
      entries[to + rank] = Keys.id(keys[rank]);
    }
  }

  private void list(float[] scores, int from) {
    for (int column = 0; column < columns; column++) {
      keys[column] = Keys.of(scores[from + column], column);
    }
  }

  /** A later column loses a tie, so only a lower score can enter the heap. */
  private void keepLeast(float[] scores, int from) {
    Arrays.fill(keys, 0, wanted, Long.MAX_VALUE);
    long worst = 0;
    for (int column = 0; column < wanted; column++) {
      worst = KeyHeap.replaceWorst(keys, 0, wanted, Keys.of(scores[from + column], column));
    }
    int end = from + columns;
    for (int at = tiles.nextBelow(scores, from + wanted, end, Keys.score(worst));
        at < end;
        at = tiles.nextBelow(scores, at + 1, end, Keys.score(worst))) {
      worst = KeyHeap.replaceWorst(keys, 0, wanted, Keys.of(scores[at], at - from));
    }
  }

  /** Quickselect, with a partition that has no branch to mispredict. The keys are distinct. */
  private void partition() {
    int low = 0;
    int high = columns;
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
