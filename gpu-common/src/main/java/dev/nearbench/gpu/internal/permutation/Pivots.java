package dev.nearbench.gpu.internal.permutation;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.knn.ScoreMatrix;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.store.RowStore;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.permutation.PrefixPlan;
import java.util.function.BiConsumer;

/** An index's pivots, and the ranking of any rows by them. */
public record Pivots(Gpu gpu, PrefixPlan plan, DeviceRows points) {
  public static Program program(Score score) {
    return Program.of("permutation/pivots.cl", Program.SMALL_GROUP, score.define());
  }

  static int[] choose(Gpu gpu, PrefixPlan plan, RowStore data) {
    return plan.choosePivots(
        ids -> {
          try (Buffers scratch = new Buffers(gpu)) {
            return farthestFirst(gpu, scratch, plan, data.gather(scratch, ids));
          }
        });
  }

  private static int[] farthestFirst(Gpu gpu, Buffers scratch, PrefixPlan plan, DeviceRows sample) {
    Program program = program(Score.of(plan.metric()));
    int groups = Sizes.ceilDiv(sample.count(), program.threads());
    Buffer nearest = scratch.bytes((long) sample.count() * Float.BYTES);
    Buffer offers = scratch.bytes(2L * groups * Long.BYTES);
    Buffer places = scratch.bytes((long) plan.pivots() * Integer.BYTES);
    for (int step = 0; step < plan.pivots(); step++) {
      gpu.launch(
          program,
          "add_pivot",
          groups,
          sample.buffer(),
          sample.count(),
          sample.dim(),
          plan.metric().p(),
          step,
          nearest,
          offers,
          places);
    }
    return gpu.readInts(places, plan.pivots());
  }

  /**
   * Queues the prefixes of some rows, into {@code entries} from the row {@code to} on.
   *
   * @param phases runs each named step, and may mark it
   */
  void rank(
      DeviceRows rows,
      int first,
      int count,
      Buffer entries,
      int to,
      BiConsumer<String, Runnable> phases) {
    int tile = KnnPrograms.MAX_TILE;
    int pitch = Sizes.roundUp(plan.pivots(), tile);
    long rowBytes = (long) pitch * Float.BYTES + (long) sortedLength() * Long.BYTES;
    int fitting = Sizes.clamp(gpu.scratchBytes() / 4 / rowBytes, 1, count);
    int height = fitting < tile || fitting == count ? fitting : fitting / tile * tile;
    ScoreMatrix scores = new ScoreMatrix(gpu, points, plan.metric());
    try (Buffer matrix = gpu.allocate((long) height * pitch * Float.BYTES)) {
      for (long done = 0; done < count; done += height) {
        int top = (int) done;
        int length = Math.min(height, count - top);
        phases.accept(
            PrefixPlan.DISTANCES, () -> scores.fill(rows, first + top, length, matrix, pitch));
        phases.accept(PrefixPlan.SELECTION, () -> select(matrix, pitch, length, entries, to + top));
      }
    }
  }

  /** Returns how many of a row's keys a merge sort keeps, or 0 if there is none. */
  private int sortedLength() {
    return switch (plan.options().selection()) {
      case TOP_K -> 0;
      case PARTIAL_SORT -> plan.prefix();
      case FULL_SORT -> plan.pivots();
    };
  }

  private void select(Buffer matrix, int pitch, int rows, Buffer entries, int to) {
    int length = sortedLength();
    TopK.Scores scores = new TopK.Scores(matrix, rows, plan.pivots(), pitch, 0);
    if (length == 0) {
      TopK.smallestColumns(gpu, scores, plan.prefix(), entries, to);
      return;
    }
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer lists = TopK.emptyLists(scratch, (long) rows * length);
      new TopK(gpu, lists, 0, length).mergeScores(scores, 1);
      gpu.launchOver(
          gpu.fit(InvertedFile::program),
          "take_prefixes",
          (long) rows * plan.prefix(),
          lists,
          length,
          rows,
          plan.prefix(),
          entries,
          to);
    }
  }
}
