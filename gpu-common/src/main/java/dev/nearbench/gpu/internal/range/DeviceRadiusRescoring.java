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
        (scratch, batch, slack) -> {
          MatchLists lists =
              new MatchLists(
                  gpu, scratch, matcher(scratch, batch, round.outerRadius(slack)), queries.count());
          return lists.longest() > DeviceQueries.MAX_CANDIDATES
                  || lists.total()
                      > Math.min(Checks.MAX_ARRAY, gpu.scratchBytes() / CANDIDATE_BYTES)
              ? Optional.empty()
              : Optional.of(rescore(scratch, batch, lists));
        });
  }

  /**
   * Counts in a wider and a narrower ball, and lists the candidates only where the two counts
   * differ.
   */
  Optional<int[]> count(RowSource queries) {
    int size = queries.count();
    return run(
        queries,
        (scratch, batch, slack) -> {
          Buffer atMost = scratch.words(size, 0);
          Buffer atLeast = scratch.words(size, 0);
          matcher(scratch, batch, round.outerRadius(slack)).count(atMost);
          if (round.innerRadius(slack) > 0) {
            matcher(scratch, batch, round.innerRadius(slack)).count(atLeast);
          }
          Buffer listed = scratch.bytes((long) size * Integer.BYTES);
          Buffer listLength = scratch.words(1, 0);
          batch.launch(gpu, "list_unequal_counts", size, atLeast, atMost, size, listed, listLength);
          int[] unsure = gpu.readInts(listed, gpu.readInt(listLength));
          int[] counts = gpu.readInts(atMost, size);
          return unsure.length == 0
              ? Optional.of(counts)
              : list(queries.select(unsure))
                  .map(
                      lists -> {
                        for (int i = 0; i < unsure.length; i++) {
                          counts[unsure[i]] = lists.count(i);
                        }
                        return counts;
                      });
        });
  }

  /** Searches for queries that have at most some slack. */
  @FunctionalInterface
  private interface Search<T> {
    Optional<T> run(Buffers scratch, DeviceQueries batch, double slack);
  }

  private <T> Optional<T> run(RowSource queries, Search<T> search) {
    RoundedRows data = round.data();
    if (!DeviceQueries.canScore(data)
        || round.maxSharpNorm() < 0
        || queries.size() == 0
        || queries.size() * (queries.dim() + 2) * CANDIDATE_BYTES > gpu.scratchBytes() / 2) {
      return Optional.empty();
    }
    return gpu.exclusively(
        () -> {
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceQueries batch = DeviceQueries.of(gpu, scratch, data, queries, 0, queries.count());
            Buffer complement = scratch.words(1, -1);
            batch.launch(gpu, "find_max_norm", queries.count(), queries.count(), complement);
            // The device rounded it to float32, and may have flushed a tiny one to 0.
            double maxNorm =
                Math.nextUp(Float.intBitsToFloat(~gpu.readInt(complement))) + Float.MIN_NORMAL;
            return maxNorm > round.maxSharpNorm()
                ? Optional.empty()
                : search.run(scratch, batch, data.bound().slack(maxNorm));
          }
        });
  }

  private Matcher matcher(Buffers scratch, DeviceQueries batch, float radius) {
    return method.of(
        scratch, batch.rounded(), Regions.balls(batch.metric().engineMetric(), radius));
  }

  private RescoredLists rescore(Buffers owner, DeviceQueries batch, MatchLists lists) {
    int total = (int) lists.total();
    int pairsOfIds = Sizes.ceilDiv(total, 2);
    Buffer sortedScores = owner.bytes((long) total * Double.BYTES);
    Buffer sortedIds = owner.bytes((long) pairsOfIds * Long.BYTES);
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
            (first, count) ->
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
      }
    }
    int[] offsets = gpu.readInts(lists.offsets(), batch.rounded().count() + 1);
    LongPages ids = gpu.readPages(sortedIds, pairsOfIds);
    return new RescoredLists(
        round,
        offsets,
        gpu.readPages(sortedScores, total),
        at -> (int) (ids.get(at / 2) >>> (at % 2 * Integer.SIZE)));
  }
}
