package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.kdtree.BucketTree;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.spatial.RowLayout;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.peaks.PairPass;

/** Scores only the pairs that a k-d tree can neither rule out nor count as a whole. */
final class TreePairs extends DirectPairs {
  private final RowLayout layout;
  private final BucketTree tree;

  TreePairs(Gpu gpu, Buffers owner, DeviceRows points) {
    super(gpu, points);
    layout = new RowLayout(points.dim());
    tree = BucketTree.build(gpu, owner, points);
  }

  @Override
  void runPass(PairPassBuffers buffers) {
    try (Buffers scratch = new Buffers(gpu)) {
      if (buffers.step() == PairPass.Step.NEAREST) {
        Buffer ranked = layout.allocate(scratch, size());
        gpu.launchOver(
            PeaksPrograms.denser(layout),
            "rank_rows",
            size(),
            tree.rows(),
            size(),
            buffers.tags(),
            ranked);
        findDenser(buffers, tree, BucketTree.over(gpu, scratch, layout, ranked, size()));
      } else {
        scan(scratch, buffers, tree);
      }
    }
  }

  @Override
  void visit(PairPassBuffers buffers, DeviceRows visitors) {
    try (Buffers scratch = new Buffers(gpu)) {
      BucketTree own = BucketTree.buildWithoutPhases(gpu, scratch, visitors);
      if (buffers.step() == PairPass.Step.NEAREST) {
        findDenser(buffers, own, tree);
      } else {
        scan(scratch, buffers, own);
      }
    }
  }

  private void scan(Buffers scratch, PairPassBuffers buffers, BucketTree own) {
    boolean labelled =
        buffers.step() == PairPass.Step.BORDER || buffers.step() == PairPass.Step.SADDLE;
    Buffer changes = labelled ? changes(scratch, buffers.tags()) : buffers.out();
    walk(
        PeaksPrograms.tree(buffers.step(), layout),
        "tally_tree",
        own.count(),
        buffers.arguments(
            own.rows(),
            own.nodes(),
            own.count(),
            own.firstLeaf(),
            tree.rows(),
            tree.nodes(),
            size(),
            tree.firstLeaf(),
            changes));
  }

  private void findDenser(PairPassBuffers buffers, BucketTree own, BucketTree ranked) {
    walk(
        PeaksPrograms.denser(layout),
        "find_denser",
        own.count(),
        ranked.rows(),
        ranked.nodes(),
        size(),
        ranked.firstLeaf(),
        own.rows(),
        own.count(),
        buffers.ownTags(),
        buffers.out());
  }

  /** Queues a thread for each of some points. At worst, each is scored against the whole tree. */
  private void walk(Program program, String kernel, int count, Object... arguments) {
    launchInSlices(
        program,
        kernel,
        Sizes.ceilDiv(count, program.threads()),
        Score.L2.operations(points.dim()) * program.threads() * size(),
        0,
        1,
        arguments);
  }

  private Buffer changes(Buffers owner, Buffer labels) {
    Buffer changes = owner.bytes((long) size() * Integer.BYTES);
    gpu.launchOver(
        PeaksPrograms.denser(layout), "flag_changes", size(), tree.rows(), size(), labels, changes);
    Scans.scan(gpu, changes, size(), changes);
    return changes;
  }
}
