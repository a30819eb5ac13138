package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.kdtree.BucketTree;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.internal.peaks.Sweep;

/** Scores only the pairs that a k-d tree can neither rule out nor count as a whole. */
final class TreePairs extends PointPairs {
  private final RowLayout layout;
  private final BucketTree tree;

  TreePairs(Gpu gpu, Buffers owner, DeviceRows points) {
    super(gpu, points);
    layout = new RowLayout(points.dim());
    tree = BucketTree.build(gpu, owner, points);
  }

  @Override
  void sweep(Task task) {
    try (Buffers scratch = new Buffers(gpu)) {
      if (task.step() == Sweep.Step.NEAREST) {
        findDenser(scratch, task);
        return;
      }
      Buffer changes =
          task.step() == Sweep.Step.BORDER ? changes(scratch, task.tags()) : task.out();
      gpu.launchOver(
          PeaksPrograms.tree(task.step(), layout),
          "sweep_tree",
          size(),
          task.arguments(tree.rows(), tree.nodes(), size(), tree.firstLeaf(), changes));
    }
  }

  private void findDenser(Buffers scratch, Task task) {
    Program program = PeaksPrograms.denser(layout);
    Buffer rows = layout.allocate(scratch, size());
    gpu.launchOver(program, "rank_rows", size(), tree.rows(), size(), task.tags(), rows);
    BucketTree ranked = BucketTree.over(gpu, scratch, layout, rows, size());
    gpu.launchOver(
        program,
        "find_denser",
        size(),
        rows,
        ranked.nodes(),
        size(),
        ranked.firstLeaf(),
        tree.rows(),
        task.out());
  }

  private Buffer changes(Buffers owner, Buffer labels) {
    Buffer changes = owner.bytes((long) size() * Integer.BYTES);
    gpu.launchOver(
        PeaksPrograms.denser(layout), "flag_changes", size(), tree.rows(), size(), labels, changes);
    Scans.scan(gpu, changes, size(), changes);
    return changes;
  }
}
