package dev.nearbench.gpu.internal.primitives;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;

/**
 * Selection of the k smallest keys of each of many rows. Every row has an ascending list of k keys
 * in device memory, which starts empty and takes in any number of batches of candidates.
 *
 * @param lists the lists, one after another
 * @param firstList the list that a batch's first row goes into
 */
public record TopK(Gpu gpu, Buffer lists, int firstList, int k) {
  public static final int MAX_COLUMNS = 1024;

  private static final int MAX_THREADS = 128;

  /** Each half of {@code NO_KEY}, which fills the places that no candidate has taken. */
  private static final int NO_KEY_WORD = Integer.MAX_VALUE;

  /** Queues the emptying of lists with so many places in all. */
  public static void empty(Gpu gpu, Buffer lists, long places) {
    gpu.fill(lists, 2 * places, NO_KEY_WORD);
  }

  /** Returns empty lists with so many places in all. */
  public static Buffer emptyLists(Buffers owner, long places) {
    return owner.words(2 * places, NO_KEY_WORD);
  }

  /**
   * Returns the kernel that merges scores or keys, for a device that allows groups of {@code
   * groupLimit}.
   */
  public static Program merging(int groupLimit, boolean fromScores) {
    Program program =
        Program.of("primitives/topk.cl", Math.min(MAX_THREADS, Program.usualGroup(groupLimit)));
    return fromScores ? program.with("FROM_SCORES") : program;
  }

  /** Returns the kernel of {@link #smallestColumns}. */
  public static Program smallestColumnsProgram(int k) {
    return Program.of(
        "primitives/topk_columns.cl",
        Program.WARP,
        "WIDTH " + Math.max(2 * Program.WARP, Integer.highestOneBit(4 * k - 1)));
  }

  /**
   * A block of scores.
   *
   * @param pitch the floats from one row to the next
   * @param firstId the id that the first column stands for
   */
  public record Scores(Buffer matrix, int rows, int columns, int pitch, int firstId) {}

  /**
   * Queues the writing of each row's k lowest-scoring columns, in order, as 32-bit numbers from the
   * row {@code firstRow} on. It is quicker than a list where all of a row is at hand and k is at
   * most {@link #MAX_COLUMNS}.
   */
  public static void smallestColumns(Gpu gpu, Scores scores, int k, Buffer columns, int firstRow) {
    gpu.launch(
        smallestColumnsProgram(k),
        "smallest_columns",
        scores.rows(),
        scores.matrix(),
        scores.pitch(),
        scores.columns(),
        k,
        columns,
        firstRow);
  }

  /**
   * Queues the merging of a block of scores.
   *
   * @param segments the parts that each row is cut into, each of which has a list of its own
   */
  public void mergeScores(Scores scores, int segments) {
    gpu.launch(
        gpu.fit(limit -> merging(limit, true)),
        "select_scores",
        scores.rows() * segments,
        scores.matrix(),
        scores.pitch(),
        scores.columns(),
        scores.firstId(),
        segments,
        Sizes.ceilDiv(scores.columns(), segments),
        lists,
        firstList,
        k);
  }

  /**
   * Queues the merging of rows of keys. A row whose count is above the capacity is left out.
   *
   * @param capacity the keys from one row to the next
   */
  public void mergeKeys(Buffer keys, int rows, int capacity, Buffer counts) {
    gpu.launch(
        gpu.fit(limit -> merging(limit, false)),
        "select_keys",
        rows,
        keys,
        capacity,
        counts,
        lists,
        firstList,
        k);
  }
}
