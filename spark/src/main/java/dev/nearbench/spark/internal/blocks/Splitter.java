package dev.nearbench.spark.internal.blocks;

import dev.nearbench.spark.internal.blocks.BlockTree.BlockRange;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Cuts space into regions that hold about as many points each, as a k-d tree of a sample does. */
final class Splitter implements Serializable {
  private static final long serialVersionUID = 1;

  /** The id divides equal coordinates, so that copies of one point cannot overfill a block. */
  private record Cut(int axis, double coordinate, long id) implements Serializable {
    boolean isAbove(Rows rows, int row) {
      int order = Double.compare(rows.at(row, axis), coordinate);
      return order == 0 ? rows.ids()[row] < id : order < 0;
    }
  }

  /** The cut of each inner node, indexed by the first block on its upper side. */
  private final Cut[] cuts;

  Splitter(Rows sample, int blocks) {
    cuts = new Cut[blocks];
    Arrays.fill(cuts, new Cut(0, Double.POSITIVE_INFINITY, 0));
    cut(new BlockRange(0, blocks), sample);
  }

  /** Returns the size of a sample that makes blocks even, within a tenth or so. */
  static long sampleSize(int blocks, int dim) {
    return (long) blocks * Math.max(64, 2048 / Math.max(4, dim));
  }

  int blockOf(Rows rows, int row) {
    BlockRange range = new BlockRange(0, cuts.length);
    while (!range.isLeaf()) {
      range = cuts[range.middle()].isAbove(rows, row) ? range.lower() : range.upper();
    }
    return range.first();
  }

  private void cut(BlockRange range, Rows sample) {
    if (range.isLeaf() || sample.size() == 0) {
      return;
    }
    int axis = Box.around(sample).widestAxis();
    int[] order =
        IntStream.range(0, sample.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingDouble(row -> sample.at(row, axis))
                    .thenComparingLong(row -> sample.ids()[row]))
            .mapToInt(Integer::intValue)
            .toArray();
    int below =
        (int)
            ((long) order.length
                * (range.middle() - range.first())
                / (range.end() - range.first()));
    cuts[range.middle()] = new Cut(axis, sample.at(order[below], axis), sample.ids()[order[below]]);
    cut(range.lower(), sample.pick(Arrays.copyOfRange(order, 0, below)));
    cut(range.upper(), sample.pick(Arrays.copyOfRange(order, below, order.length)));
  }
}
