package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.range.Regions;

/** {@code brute-force-radius}: the tiles' exact scores, once to count and once to list. */
public record TileMatcher(Gpu gpu, DeviceRows data, DeviceRows queries, Regions balls)
    implements Matcher {
  /** Keeps a launch's groups countable, and its queries in cache. */
  private static final int MAX_ROWS = 4096;

  @Override
  public void count(Buffer counts) {
    matchTiles(0, queries.count(), counts, false, counts, counts);
  }

  @Override
  public void list(int first, int count, Buffer offsets, Buffer keys) {
    try (Buffers scratch = new Buffers(gpu)) {
      matchTiles(first, count, scratch.words(count, 0), true, offsets, keys);
    }
  }

  private void matchTiles(
      int first, int count, Buffer counts, boolean listing, Buffer offsets, Buffer keys) {
    Score score = Score.of(balls.metric());
    Program program = KnnPrograms.fit(gpu, programs -> programs.tileRadius(score));
    int tile = KnnPrograms.tile(program);
    for (long done = 0; done < count; done += MAX_ROWS) {
      int firstRow = (int) done;
      int rows = Math.min(MAX_ROWS, count - firstRow);
      gpu.inSlices(
          program,
          KnnPrograms.tiles(program, rows, data.count()),
          tile * tile * score.operations(data.dim()),
          (firstGroup, groups) ->
              gpu.launch(
                  program,
                  "match_tiles",
                  groups,
                  firstGroup,
                  queries.buffer(),
                  first,
                  firstRow,
                  rows,
                  data.buffer(),
                  data.count(),
                  data.dim(),
                  balls.metric().p(),
                  balls.maxScore(),
                  counts,
                  listing ? 1 : 0,
                  offsets,
                  keys));
    }
  }
}
