package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.cpu.internal.kdtree.BucketTree;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.spatial.BallScan;
import dev.nearbench.cpu.internal.spatial.BoxTree;
import dev.nearbench.cpu.internal.spatial.DenserSearch;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.cpu.internal.spatial.Rows;

/** Scores only the pairs that a k-d tree can neither rule out nor count as a whole. */
final class TreePairs extends DirectPairs {
  private static final int BLOCK = 512;

  private final BoxTree tree;

  TreePairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
    tree = BucketTree.build(workers, points, dim);
  }

  @Override
  void sweep(Task task) {
    if (task instanceof Task.Links links) {
      Rows rows = tree.rows();
      int[] ranks = RowOrder.tabulate(workers, rows.count(), row -> links.ranks[rows.id(row)]);
      DenserSearch.link(
          workers, BucketTree.over(workers, rows.withIds(ranks)), rows, links.ranks, links.links);
    } else {
      scan(task, tree.rows());
    }
  }

  @Override
  void visit(Task task, float[] visitors) {
    // In a tree's order, one visitor after another meets the same nodes.
    Rows rows = BucketTree.build(workers, visitors, dim).rows();
    if (task instanceof Task.Links links) {
      DenserSearch.link(workers, tree, rows, links.ownRanks, links.links);
    } else {
      scan(task, rows);
    }
  }

  private void scan(Task task, Rows rows) {
    int[] changes = task instanceof Task.Borders borders ? changes(borders.labels) : new int[0];
    workers.forPassBlocks(
        rows.count(),
        BLOCK,
        (first, end) -> {
          BallScan scan = new BallScan(tree, task.pass.limit());
          for (int row = first; row < end; row++) {
            Tally tally = task.tally(rows.id(row));
            scan.around(
                rows,
                row,
                task instanceof Task.Borders borders
                    ? oneCluster(borders.labels, changes, borders.ownLabels[rows.id(row)], tally)
                    : whole(task, tally),
                (scores, ids, count) -> tally.add(scores, 0, count, ids, 0));
            tally.end();
          }
        });
  }

  /** Adds subtrees whose pairs all count alike in one step. */
  private static BallScan.Shortcut whole(Task task, Tally tally) {
    return (first, end, farthest, equal) -> {
      boolean alike = equal || Float.floatToRawIntBits(farthest) < task.alike();
      if (alike) {
        tally.addMany(farthest, end - first);
      }
      return alike;
    };
  }

  /** Skips subtrees in a point's own cluster. Of equal points in another, one stands for all. */
  private BallScan.Shortcut oneCluster(int[] labels, int[] changes, int cluster, Tally tally) {
    return (first, end, farthest, equal) -> {
      int id = tree.rows().id(first);
      if (changes[first] != changes[end - 1] || (labels[id] != cluster && !equal)) {
        return false;
      }
      if (equal) {
        tally.add(new float[] {farthest}, 0, 1, new int[] {id}, 0);
      }
      return true;
    };
  }

  /** Returns how often the cluster has changed up to each row. */
  private int[] changes(int[] labels) {
    Rows rows = tree.rows();
    int[] changes =
        RowOrder.tabulate(
            workers,
            size(),
            row -> labels[rows.id(row)] == labels[rows.id(Math.max(0, row - 1))] ? 0 : 1);
    for (int row = 1; row < changes.length; row++) {
      changes[row] += changes[row - 1];
    }
    return changes;
  }
}
