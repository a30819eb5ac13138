package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** Writes blocks of the scores of some rows against {@code points}. */
public record ScoreMatrix(Gpu gpu, DeviceRows points, Metric metric) {
  /** Queues {@code count} whole rows from {@code first} on. The pitch is a multiple of the tile. */
  public void fill(DeviceRows rows, int first, int count, Buffer matrix, int pitch) {
    fill(rows, new Block(first, count, 0, points.count()), matrix, pitch);
  }

  record Block(int firstRow, int rows, int firstColumn, int columns) {}

  void fill(DeviceRows rows, Block block, Buffer matrix, int pitch) {
    KnnPrograms programs = KnnPrograms.of(gpu);
    gpu.launch(
        programs.distanceMatrix(Score.of(metric)),
        "distance_matrix",
        programs.tiles(block.rows(), block.columns()),
        rows.buffer(),
        block.firstRow(),
        block.rows(),
        points.buffer(),
        block.firstColumn(),
        block.columns(),
        points.dim(),
        metric.p(),
        matrix,
        pitch);
  }
}
