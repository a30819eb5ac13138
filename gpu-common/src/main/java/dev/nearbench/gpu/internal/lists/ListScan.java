package dev.nearbench.gpu.internal.lists;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The lower bounds that a scan has left for a batch, and the exact search that follows from them.
 */
public record ListScan(
    Gpu gpu,
    PointLists lists,
    PackedLists.Batch batch,
    PackedLists.Probes probes,
    Buffer summaries) {
  /** A query may score one row in this many, which takes half as long as all of them in tiles. */
  private static final int ROWS_PER_SCORED_ROW = 32;

  /** Queues the search for every query's neighbours. */
  public void finish() {
    finish(batch.count(), Optional.empty());
  }

  /** Does so for some queries: those that {@code chosen} lists after its first word, if given. */
  void finish(int queries, Optional<Buffer> chosen) {
    finish(queries, chosen, lists.rows().buffer(), lists.ids(), batch.found());
  }

  /** {@code ids} gives each position's number among the rows, or none for one to pass over. */
  void finish(int queries, Optional<Buffer> chosen, Buffer rows, Buffer ids, Buffer found) {
    gpu.launch(
        ListPrograms.finish(lists.score()),
        "finish",
        queries,
        withProbes(
            summaries,
            batch.queries().buffer(),
            batch.first(),
            rows,
            ids,
            lists.rows().dim(),
            batch.k(),
            found,
            chosen.isPresent() ? 1 : 0,
            chosen.orElse(summaries),
            maxSteps(),
            batch.unanswered().orElse(summaries)));
  }

  /** Returns how many times a query's group may score a row on each thread. */
  private int maxSteps() {
    int usual = (2 * batch.k() + 4) * probes.blockTiles();
    return batch.unanswered().isPresent()
        ? usual + lists.rows().count() / ROWS_PER_SCORED_ROW / Program.WARP
        : Integer.MAX_VALUE;
  }

  /** Returns {@code PROBE_PARAMETERS}, and then a kernel's own arguments. */
  Object[] withProbes(Object... own) {
    return Stream.concat(
            Stream.of(
                probes.lists(),
                probes.firstBlocks(),
                probes.count(),
                probes.shared() ? 0 : 1,
                lists.starts(),
                probes.blockTiles(),
                probes.blockPitch()),
            Stream.of(own))
        .toArray();
  }
}
