package dev.nearbench.gpu.internal.range;

import dev.nearbench.gpu.internal.float64.DeviceQueries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.float64.RadiusRescoring;
import dev.nearbench.internal.float64.RescoredLists;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

/**
 * Runs a {@link RadiusRescoring} wholly on the device, with the same bits as on the host. It
 * declines unless the queries are all near the origin, their lists are short, and all fits the
 * scratch budget.
 */
record DeviceRadiusRescoring(Gpu gpu, RadiusRescoring round, Matcher.Method method) {
  /** A candidate's float64 score and its id. */
  private static final int CANDIDATE_BYTES = 12;

  Optional<RescoredLists> list(RowSource queries) {
    return run(
        queries,
        (scratch, batch, lists) -> {
          int total = (int) lists.total();
          int pairsOfIds = Sizes.ceilDiv(total, 2);
          Buffer sortedScores = scratch.bytes((long) total * Double.BYTES);
          Buffer sortedIds = scratch.bytes((long) pairsOfIds * Long.BYTES);
          forChunks(
              batch,
              lists,
              (chunk, keys, scores, first, count) ->
                  batch.launch(
                      gpu,
                      "rank_matches",
                      count,
                      keys,
                      scores,
                      lists.offsets(),
                      chunk.first(),
                      chunk.queries(),
                      first,
                      count,
                      sortedScores,
                      sortedIds));
          int[] offsets = gpu.readInts(lists.offsets(), queries.count() + 1);
          LongPages ids = gpu.readPages(sortedIds, pairsOfIds);
          return new RescoredLists(
              round,
              offsets,
              gpu.readPages(sortedScores, total),
              at -> (int) (ids.get(at / 2) >>> (at % 2 * Integer.SIZE)));
        });
  }

  Optional<int[]> count(RowSource queries) {
    return run(
        queries,
        (scratch, batch, lists) -> {
          Buffer counts = scratch.words(queries.count(), 0);
          forChunks(
              batch,
              lists,
              (chunk, keys, scores, first, count) ->
                  batch.launch(
                      gpu,
                      "count_matches",
                      count,
                      scores,
                      lists.offsets(),
                      chunk.first(),
                      chunk.queries(),
                      first,
                      count,
                      round.maxScore(),
                      counts));
          return gpu.readInts(counts, queries.count());
        });
  }

  /** Makes a result of the counted candidates. */
  @FunctionalInterface
  private interface Finish<T> {
    T of(Buffers scratch, DeviceQueries batch, MatchLists lists);
  }

  /** Work on {@code count} of a chunk's scored candidates, from {@code first} on. */
  @FunctionalInterface
  private interface Slice {
    void queue(MatchLists.Chunk chunk, Buffer keys, Buffer scores, int first, int count);
  }

  private <T> Optional<T> run(RowSource queries, Finish<T> finish) {
    RoundedRows data = round.data();
    double maxNorm = round.usualNorm();
    if (!DeviceQueries.canScore(data)
        || maxNorm < 0
        || queries.size() == 0
        || queries.size() * (queries.dim() + 2) * CANDIDATE_BYTES > gpu.scratchBytes() / 2) {
      return Optional.empty();
    }
    return gpu.exclusively(
        () -> {
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceQueries batch = DeviceQueries.of(gpu, scratch, data, queries, 0, queries.count());
            Buffer far = scratch.words(1, 0);
            batch.launch(gpu, "count_far_queries", queries.count(), queries.count(), maxNorm, far);
            if (gpu.readInt(far) > 0) {
              return Optional.empty();
            }
            Regions balls =
                Regions.balls(
                    data.metric().engineMetric(), round.outerRadius(data.bound().slack(maxNorm)));
            MatchLists lists =
                new MatchLists(
                    gpu, scratch, method.of(scratch, batch.rounded(), balls), queries.count());
            return lists.longest() > DeviceQueries.MAX_CANDIDATES
                    || lists.total()
                        > Math.min(Checks.MAX_ARRAY, gpu.scratchBytes() / CANDIDATE_BYTES)
                ? Optional.empty()
                : Optional.of(finish.of(scratch, batch, lists));
          }
        });
  }

  /** Lists and scores each chunk, and then runs some work on it. */
  private void forChunks(DeviceQueries batch, MatchLists lists, Slice work) {
    for (MatchLists.Chunk chunk : lists.chunks()) {
      try (Buffers scratch = new Buffers(gpu)) {
        Buffer keys = lists.list(scratch, chunk);
        Buffer scores = scratch.bytes((long) chunk.size() * Double.BYTES);
        gpu.inSlices(
            chunk.size(),
            batch.operations(0),
            (first, count) ->
                batch.launch(
                    gpu,
                    "score_matches",
                    count,
                    keys,
                    lists.offsets(),
                    chunk.first(),
                    chunk.queries(),
                    first,
                    count,
                    scores));
        gpu.inSlices(
            chunk.size(),
            batch.operations(lists.longest()),
            (first, count) -> work.queue(chunk, keys, scores, first, count));
      }
    }
  }
}
