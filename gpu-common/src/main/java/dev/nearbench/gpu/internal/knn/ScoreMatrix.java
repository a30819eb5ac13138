package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;

/** Writes blocks of the scores of some rows against {@code points}. */
public record ScoreMatrix(Gpu gpu, DeviceRows points, Metric metric) {
  /** Queues {@code count} whole rows from {@code first} on. The pitch is a multiple of the tile. */
  public void fill(DeviceRows rows, int first, int count, Buffer matrix, int pitch) {
    fill(rows, new Block(first, count, 0, points.count()), matrix, pitch);
  }

  record Block(int firstRow, int rows, int firstColumn, int columns) {}

  void fill(DeviceRows rows, Block block, Buffer matrix, int pitch) {
    Score score = Score.of(metric);
    Program program = KnnPrograms.fit(gpu, programs -> programs.distanceMatrix(score));
    int tile = KnnPrograms.tile(program);
    gpu.inSlices(
        program,
        KnnPrograms.tiles(program, block.rows(), block.columns()),
        tile * tile * score.operations(points.dim()),
        (firstGroup, groups) ->
            gpu.launch(
                program,
                "distance_matrix",
                groups,
                firstGroup,
                rows.buffer(),
                block.firstRow(),
                block.rows(),
                points.buffer(),
                block.firstColumn(),
                block.columns(),
                points.dim(),
                metric.p(),
                matrix,
                pitch));
  }
}
