package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.PermutationOptions;
import dev.nearbench.cpu.internal.knn.Tiles;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.permutation.PrefixPlan;
import java.util.Arrays;

/** Selects an object's prefix, its nearest pivots in order, from its scores. Not thread-safe. */
final class PrefixSelector {
  private final Tiles tiles = Tiles.best();
  private final PermutationOptions.Selection selection;
  private final int columns;
  private final int wanted;
  private final long[] keys;

  PrefixSelector(PrefixPlan plan) {
    selection = plan.options().selection();
    columns = plan.pivots();
    wanted = plan.prefix();
    keys = new long[columns];
  }

  /** Selects from the scores at {@code from}, and writes the prefix at {@code entries[to]}. */
  void select(float[] scores, int from, int[] entries, int to) {
    int listed =
        selection == PermutationOptions.Selection.TOP_K && columns > 4 * wanted
            ? listWithinBound(scores, from)
            : listAll(scores, from);
    if (selection == PermutationOptions.Selection.FULL_SORT) {
      Arrays.sort(keys);
    } else {
      TopK.partition(keys, listed, wanted);
      Arrays.sort(keys, 0, wanted);
    }
    for (int rank = 0; rank < wanted; rank++) {
      entries[to + rank] = ScoredId.id(keys[rank]);
    }
  }

  private int listAll(float[] scores, int from) {
    for (int column = 0; column < columns; column++) {
      keys[column] = ScoredId.of(scores[from + column], column);
    }
    return columns;
  }

  /**
   * Lists only the columns that may be in the prefix. The minima of disjoint runs of columns are
   * distinct entries, so the {@code wanted}-th smallest of them bounds the prefix's last score.
   */
  private int listWithinBound(float[] scores, int from) {
    int runs = 2 * wanted;
    int length = columns / runs;
    for (int run = 0, at = from; run < runs; run++) {
      int minBits = Integer.MAX_VALUE;
      for (int end = at + length; at < end; at++) {
        minBits = Math.min(minBits, Float.floatToRawIntBits(scores[at]));
      }
      keys[run] = ScoredId.of(Float.intBitsToFloat(minBits), run);
    }
    TopK.partition(keys, runs, wanted);
    long bound = 0;
    for (int run = 0; run < wanted; run++) {
      bound = Math.max(bound, keys[run]);
    }
    float limit = Math.nextUp(ScoredId.score(bound));
    int end = from + columns;
    int listed = 0;
    for (int at = tiles.nextBelow(scores, from, end, limit);
        at < end;
        at = tiles.nextBelow(scores, at + 1, end, limit)) {
      keys[listed++] = ScoredId.of(scores[at], at - from);
    }
    return listed;
  }
}
