package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import java.util.function.BiConsumer;

/**
 * {@code brute-force-merge}: a block of the distance matrix, then selection from each of its rows,
 * block after block. Its work does not depend on the data, so it is also where the filter sends the
 * queries that it cannot prove exact.
 */
public final class MergeSearch implements DeviceSearch {
  /** Enough rows for each tile of points to be read once for many, and to fill a device. */
  private static final int MAX_ROWS = 4096;

  /**
   * With fewer rows than this for each compute unit, rows are cut into segments with a group each.
   */
  private static final int GROUPS_PER_UNIT = 8;

  private final Gpu gpu;

  private final DeviceRows data;
  private final Metric metric;
  private final BiConsumer<String, Runnable> phases;

  /** {@code phases} runs each named step, and may mark it. */
  public MergeSearch(Gpu gpu, DeviceRows data, Metric metric, BiConsumer<String, Runnable> phases) {
    this.gpu = gpu;

    this.data = data;
    this.metric = metric;
    this.phases = phases;
  }

  /** Returns the search for use inside another, whose phases are not its own. */
  public static MergeSearch withoutPhases(Gpu gpu, DeviceRows data, Metric metric) {
    return new MergeSearch(gpu, data, metric, (name, step) -> step.run());
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists) {
    int tile = KnnPrograms.MAX_TILE;
    long cells = gpu.scratchBytes() / 2 / Float.BYTES;
    int paddedPoints = Sizes.roundUp(data.count(), tile);
    // Small data leaves room for more rows; a small budget is shared between rows and columns.
    long rowsThatFit =
        Math.max(cells / paddedPoints, Math.min(MAX_ROWS, (long) Math.sqrt((double) cells)));
    int blocks = Sizes.ceilDiv(queries.count(), rowsThatFit / tile * tile);
    int rows =
        Math.min(queries.count(), Sizes.roundUp(Sizes.ceilDiv(queries.count(), blocks), tile));
    int pitch = Sizes.clamp(cells / rows / tile * tile, tile, paddedPoints);

    TopK.empty(gpu, lists, (long) queries.count() * k);
    try (Buffer matrix = gpu.allocate((long) rows * pitch * Float.BYTES)) {
      for (int first = 0, count; first < queries.count(); first += count) {
        count = Math.min(rows, queries.count() - first);
        searchBlock(new Block(queries, first, count, matrix, pitch), k, lists);
      }
    }
  }

  private record Block(DeviceRows queries, int first, int rows, Buffer matrix, int pitch) {}

  private void searchBlock(Block block, int k, Buffer lists) {
    int wanted = GROUPS_PER_UNIT * gpu.info().computeUnits() / block.rows();
    int segments = Sizes.clamp(block.pitch() / Math.max(4096, 16L * k), 1, wanted);
    if (segments == 1) {
      scoreAndSelect(block, 1, k, lists, block.first());
      return;
    }
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer partial = TopK.emptyLists(scratch, (long) block.rows() * segments * k);
      Buffer counts = scratch.words(block.rows(), segments * k);
      scoreAndSelect(block, segments, k, partial, 0);
      phases.accept(
          "selection",
          () ->
              new TopK(gpu, lists, block.first(), k)
                  .mergeKeys(partial, block.rows(), segments * k, counts));
    }
  }

  private void scoreAndSelect(Block block, int segments, int k, Buffer lists, int firstList) {
    ScoreMatrix distances = new ScoreMatrix(gpu, data, metric);
    for (long done = 0; done < data.count(); done += block.pitch()) {
      int first = (int) done;
      int columns = Math.min(block.pitch(), data.count() - first);
      phases.accept(
          "distances",
          () ->
              distances.fill(
                  block.queries(),
                  new ScoreMatrix.Block(block.first(), block.rows(), first, columns),
                  block.matrix(),
                  block.pitch()));
      phases.accept(
          "selection",
          () ->
              new TopK(gpu, lists, firstList, k)
                  .mergeScores(
                      new TopK.Scores(block.matrix(), block.rows(), columns, block.pitch(), first),
                      segments));
    }
  }
}
