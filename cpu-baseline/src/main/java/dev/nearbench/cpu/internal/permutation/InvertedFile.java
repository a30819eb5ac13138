package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.permutation.Agreement;
import java.util.Arrays;

/**
 * For each pivot, the objects whose prefix lists it. The objects are split into blocks of {@link
 * Agreement#BLOCK}, so that a block's sums stay in the cache, and each block has its own lists:
 *
 * <pre>
 * postings  |         block 0         |         block 1         | ...
 *           | pivot 0 | pivot 1 | ... | pivot 0 | pivot 1 | ... |
 *           ^ bounds[0]               ^ bounds[pivots]
 *
 * posting   (prefix length - pivot's rank) * BLOCK + object's place in its block
 * </pre>
 *
 * <p>A query reads the lists of its own pivots, and then scans one level for each object.
 */
final class InvertedFile {
  private final Agreement layout;

  /** List i is the postings from {@code bounds[i]} to {@code bounds[i + 1]}. */
  private final int[] bounds;

  private final int[] postings;

  InvertedFile(Workers workers, Agreement layout, int[] entries) {
    this.layout = layout;
    bounds = new int[(int) layout.lists() + 1];
    postings = new int[entries.length];
    workers.forBlocks(
        layout.size(), Agreement.BLOCK, (first, end) -> fillBlock(entries, first, end));
  }

  /**
   * Fills one block's lists by a counting sort. The write cursor of list i is {@code bounds[i +
   * 1]}, which therefore finishes at the list's end.
   */
  private void fillBlock(int[] entries, int first, int end) {
    int prefix = layout.prefix();
    int ends = first / Agreement.BLOCK * layout.pivots() + 1;
    for (int at = first * prefix; at < end * prefix; at++) {
      bounds[ends + entries[at]]++;
    }
    for (int pivot = 0, start = first * prefix; pivot < layout.pivots(); pivot++) {
      int count = bounds[ends + pivot];
      bounds[ends + pivot] = start;
      start += count;
    }
    for (int id = first; id < end; id++) {
      for (int rank = 0; rank < prefix; rank++) {
        postings[bounds[ends + entries[id * prefix + rank]]++] =
            ((prefix - rank) << Agreement.BLOCK_BITS) | (id - first);
      }
    }
  }

  /** Finds candidates for one query after another, on one thread. */
  final class CandidateSelector {
    private final int[] sums = new int[Agreement.BLOCK];
    private final int[] counts = new int[Agreement.LEVELS];
    private final char[] levels = new char[layout.size()];

    /** Fills {@code ids}, ascending, with the best objects for the prefix at {@code from}. */
    void select(int[] prefixes, int from, int[] ids) {
      Arrays.fill(counts, 0);
      // Fewer than ids.length objects so far are above the level cut. It only rises, so levels up
      // to it need no counting.
      int cut = 0;
      int above = 0;
      for (int block = 0; block < layout.blocks(); block++) {
        sumAgreements(block, prefixes, from);
        above += storeLevels(block, cut);
        while (above >= ids.length) {
          above -= counts[++cut];
        }
      }
      int tiesWanted = ids.length - above;
      for (int id = 0, listed = 0; listed < ids.length; id++) {
        if (levels[id] >= cut && (levels[id] > cut || tiesWanted-- > 0)) {
          ids[listed++] = id;
        }
      }
    }

    private void sumAgreements(int block, int[] prefixes, int from) {
      Arrays.fill(sums, 0);
      for (int rank = 0; rank < layout.prefix(); rank++) {
        int list = block * layout.pivots() + prefixes[from + rank];
        int weight = layout.prefix() - rank;
        for (int at = bounds[list], end = bounds[list + 1]; at < end; at++) {
          sums[postings[at] & (Agreement.BLOCK - 1)] +=
              weight * (postings[at] >> Agreement.BLOCK_BITS);
        }
      }
    }

    /** Turns a block's sums into levels, and returns how many are above the cut. */
    private int storeLevels(int block, int cut) {
      int first = block * Agreement.BLOCK;
      int shift = layout.shift();
      int above = 0;
      for (int place = 0, end = Math.min(Agreement.BLOCK, layout.size() - first);
          place < end;
          place++) {
        int level = sums[place] >> shift;
        levels[first + place] = (char) level;
        if (level > cut) {
          counts[level]++;
          above++;
        }
      }
      return above;
    }
  }
}
