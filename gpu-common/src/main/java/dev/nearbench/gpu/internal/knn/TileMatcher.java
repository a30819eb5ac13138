package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.range.Regions;
import java.util.Optional;

/** Radius search by the tiles' exact scores, once to count and once to list. */
record TileMatcher(Gpu gpu, DeviceRows data, DeviceRows queries, Regions balls) implements Matcher {
  /** Keeps a launch's groups countable, and its queries in cache. */
  private static final int MAX_ROWS = 4096;

  /** Where matches go: the arguments of {@link #count} or of {@link #list}. */
  record Output(boolean listing, Buffer countsOrOffsets, int firstListed, Buffer keys) {
    static Output counting(Buffer counts) {
      return new Output(false, counts, 0, counts);
    }

    static Output listing(Buffer offsets, int first, Buffer keys) {
      return new Output(true, offsets, first, keys);
    }
  }

  @Override
  public void count(Buffer counts) {
    match(0, queries.count(), Optional.empty(), Output.counting(counts));
  }

  @Override
  public void list(int first, int count, Buffer offsets, Buffer keys) {
    match(first, count, Optional.empty(), Output.listing(offsets, first, keys));
  }

  /** Matches queries that were gathered from a larger batch, in which they have these numbers. */
  void matchFor(RowMoves.Picked numbers, Output output) {
    match(0, queries.count(), Optional.of(numbers), output);
  }

  private void match(int first, int count, Optional<RowMoves.Picked> numbers, Output output) {
    Score score = Score.of(balls.metric());
    Program program = KnnPrograms.fit(gpu, programs -> programs.tileRadius(score));
    int tile = KnnPrograms.tile(program);
    for (long done = 0; done < count; done += MAX_ROWS) {
      int firstQuery = first + (int) done;
      int rows = (int) Math.min(MAX_ROWS, count - done);
      try (Buffers scratch = new Buffers(gpu)) {
        Buffer listed = output.listing() ? scratch.words(rows, 0) : output.keys();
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
                    firstQuery,
                    rows,
                    numbers.isPresent() ? 1 : 0,
                    numbers.map(RowMoves.Picked::rows).orElse(listed),
                    numbers.map(RowMoves.Picked::first).orElse(0),
                    data.buffer(),
                    data.count(),
                    data.dim(),
                    balls.metric().p(),
                    balls.maxScore(),
                    output.listing() ? 1 : 0,
                    output.countsOrOffsets(),
                    output.firstListed(),
                    listed,
                    output.keys()));
      }
    }
  }
}
