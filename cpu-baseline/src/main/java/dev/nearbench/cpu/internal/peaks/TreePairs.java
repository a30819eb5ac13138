package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.cpu.internal.kdtree.BucketTree;
import dev.nearbench.cpu.internal.peaks.PairPassTask.Accumulator;
import dev.nearbench.cpu.internal.spatial.BallScan;
import dev.nearbench.cpu.internal.spatial.BoxTree;
import dev.nearbench.cpu.internal.spatial.ColumnarRows;
import dev.nearbench.cpu.internal.spatial.DenserSearch;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;

/** Scores only the pairs that a k-d tree can neither rule out nor count as a whole. */
final class TreePairs extends DirectPairs {
  private static final int BLOCK = 512;

  private final BoxTree tree;

  TreePairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
    tree = BucketTree.build(workers, points, dim);
  }

  @Override
  void runPass(PairPassTask task) {
    if (task instanceof PairPassTask.Links links) {
      ColumnarRows rows = tree.rows();
      int[] ranks = RowOrder.tabulate(workers, rows.count(), row -> links.ranks[rows.id(row)]);
      DenserSearch.link(
          workers,
          BucketTree.ofOrderedRows(workers, rows.withIds(ranks)),
          rows,
          links.ranks,
          links.links);
    } else {
      scan(task, tree.rows());
    }
  }

  @Override
  void visit(PairPassTask task, float[] visitors) {
    // Visitors in k-d tree order reuse the nodes that are in the cache.
    ColumnarRows rows = BucketTree.build(workers, visitors, dim).rows();
    if (task instanceof PairPassTask.Links links) {
      DenserSearch.link(workers, tree, rows, links.visitorRanks, links.links);
    } else {
      scan(task, rows);
    }
  }

  private void scan(PairPassTask task, ColumnarRows rows) {
    int[] labelChanges =
        task instanceof PairPassTask.Borders borders ? labelChanges(borders.labels) : new int[0];
    workers.forPassBlocks(
        rows.count(),
        BLOCK,
        (first, end) -> {
          BallScan scan = new BallScan(tree, task.pass.limit());
          for (int row = first; row < end; row++) {
            Accumulator accumulator = task.accumulator(rows.id(row));
            scan.scanAround(
                rows,
                row,
                task instanceof PairPassTask.Borders borders
                    ? singleCluster(
                        borders.labels,
                        labelChanges,
                        borders.visitorLabels[rows.id(row)],
                        accumulator)
                    : bulkAdd(task, accumulator),
                (scores, ids, count) -> accumulator.add(scores, 0, count, ids, 0));
            accumulator.end();
          }
        });
  }

  /** Adds a subtree in one step if all its pairs contribute the same. */
  private static BallScan.Shortcut bulkAdd(PairPassTask task, Accumulator accumulator) {
    return (first, end, farthest, equal) -> {
      boolean uniform = equal || Float.floatToRawIntBits(farthest) < task.uniformBelow();
      if (uniform) {
        accumulator.addRepeated(farthest, end - first);
      }
      return uniform;
    };
  }

  /**
   * Skips subtrees that lie wholly in the visitor's cluster. For a subtree of equal points in
   * another cluster, it adds only the first.
   */
  private BallScan.Shortcut singleCluster(
      int[] labels, int[] labelChanges, int cluster, Accumulator accumulator) {
    return (first, end, farthest, equal) -> {
      int id = tree.rows().id(first);
      if (labelChanges[first] != labelChanges[end - 1] || (labels[id] != cluster && !equal)) {
        return false;
      }
      if (equal) {
        accumulator.add(new float[] {farthest}, 0, 1, new int[] {id}, 0);
      }
      return true;
    };
  }

  /**
   * Returns, for each row, how often the label has changed up to it. A range of rows is in one
   * cluster if both its ends have the same count.
   */
  private int[] labelChanges(int[] labels) {
    ColumnarRows rows = tree.rows();
    int[] labelChanges =
        RowOrder.tabulate(
            workers,
            size(),
            row -> labels[rows.id(row)] == labels[rows.id(Math.max(0, row - 1))] ? 0 : 1);
    for (int row = 1; row < labelChanges.length; row++) {
      labelChanges[row] += labelChanges[row - 1];
    }
    return labelChanges;
  }
}
