package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.float64.DeviceQueries;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.float64.ErrorBound;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Runs a {@link Rescoring} wholly on the device, with the same bits as on the host.
 *
 * @param search finds the candidates of rounded queries, in a buffer of the given owner
 */
record DeviceRescoring(Gpu gpu, Rescoring round, BiFunction<Buffers, DeviceRows, Buffer> search) {
  static boolean serves(Rescoring round) {
    return DeviceQueries.canScore(round.data())
        && round.candidates() <= DeviceQueries.MAX_CANDIDATES;
  }

  /** Searches for prepared queries, in batches. */
  Rescoring.Result run(RowSource queries) {
    int recordLength = RescoredNeighbors.recordLength(round.k());
    LongPages records = LongPages.unfilled(RescoredNeighbors.length(queries.count(), round.k()));
    IntStream.Builder unsettled = IntStream.builder();
    long queryBytes = (2L * queries.dim() + 2L * round.candidates() + recordLength) * Long.BYTES;
    int maxBatch = Sizes.clamp(gpu.scratchBytes() / 2 / queryBytes, 1, queries.count());
    for (long done = 0; done < queries.count(); done += maxBatch) {
      int first = (int) done;
      int count = Math.min(maxBatch, queries.count() - first);
      gpu.withScratch(
          scratch -> {
            Buffer listed = scratch.bytes((long) count * Integer.BYTES);
            Buffer listLength = scratch.words(1, 0);
            // The upload comes first, since the same threads will be busy allocating the result.
            DeviceQueries batch =
                DeviceQueries.of(gpu, scratch, round.data(), queries, first, count);
            gpu.download(
                () -> rescore(scratch, batch, listed, listLength),
                records,
                first * recordLength,
                count * recordLength);
            IntStream.of(gpu.readInts(listed, gpu.readInt(listLength)))
                .sorted()
                .forEach(query -> unsettled.add(first + query));
          });
    }
    return new Rescoring.Result(
        new RescoredNeighbors(records, round.k(), round.data().metric()),
        round.takesAllRows() ? new int[0] : unsettled.build().toArray());
  }

  /**
   * Queues the search of a batch and the listing of its unsettled queries, and returns its records.
   */
  private Buffer rescore(Buffers scratch, DeviceQueries batch, Buffer listed, Buffer listLength) {
    int queries = batch.rounded().count();
    Buffer keys = search.apply(scratch, batch.rounded());
    Buffer scores = scratch.bytes((long) queries * round.candidates() * Double.BYTES);
    ErrorBound bound = round.bound();
    int candidates = round.candidates();
    Buffer records =
        scratch.bytes((long) queries * RescoredNeighbors.recordLength(round.k()) * Long.BYTES);
    gpu.inSlices(
        queries,
        candidates * batch.operations(candidates),
        (first, count) -> {
          long pairs = (long) count * candidates;
          batch.launch(gpu, "score_candidates", pairs, keys, candidates, first, count, scores);
          batch.launch(
              gpu,
              "rank_candidates",
              pairs,
              bound.scale() * bound.relative(),
              batch.metric().reachMargin(),
              bound.perNorm(),
              bound.constant(),
              bound.maxNorm(),
              keys,
              scores,
              candidates,
              round.k(),
              first,
              count,
              records,
              listed,
              listLength);
        });
    return records;
  }
}
