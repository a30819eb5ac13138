package dev.nearbench.internal.float64;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One round of a float64 kNN search. An engine finds {@code candidates} rows for each rounded
 * query, and the best k by their float64 scores are kept. A query is <em>settled</em> if the
 * engine's distance to its last candidate is beyond what any row with the k-th score could be
 * given: then no other row can enter.
 */
public record Rescoring(RoundedRows data, ErrorBound bound, int candidates, int k) {
  /** The candidates of a batch on the host take 128 MiB. */
  private static final int KEYS_PER_BATCH = 1 << 24;

  /**
   * The outcome of a round.
   *
   * @param unsettled ascending numbers of queries
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Result(RescoredNeighbors neighbors, int[] unsettled) {}

  /**
   * Runs the round with the rounding and scoring on the host.
   *
   * @param queries prepared rows
   * @param search gives the {@link ScoredId} keys of the candidates of some rounded queries
   */
  public Result onHost(RowSource queries, Function<RowSource, LongPages> search) {
    int count = queries.count();
    RescoredNeighbors found =
        new RescoredNeighbors(
            LongPages.of(new long[RescoredNeighbors.length(count, k)]), k, data.metric());
    HeapRows rounded = data.round(queries);
    double[] values = queries.doubles();
    double[] points = data.rows().doubles();
    int width = data.metric().width();
    boolean[] settled = new boolean[count];
    int maxBatch = Sizes.ceilDiv(KEYS_PER_BATCH, candidates);
    for (long done = 0; done < count; done += maxBatch) {
      int offset = (int) done;
      int batch = Math.min(maxBatch, count - offset);
      LongPages keys =
          search.apply(batch == count ? rounded : HeapRows.copyOf(rounded, offset, batch));
      data.workers()
          .forRanges(
              batch,
              (long) candidates * width,
              (first, end) -> {
                ScoredRows list = new ScoredRows();
                for (int i = first; i < end; i++) {
                  int query = offset + i;
                  list.truncate(0);
                  for (int place = i * candidates; place < (i + 1) * candidates; place++) {
                    int id = ScoredId.id(keys.get(place));
                    list.add(data.metric().score(values, query * width, points, id * width), id);
                  }
                  list.sort();
                  found.set(query, list);
                  settled[query] =
                      isSettled(
                          list.score(k - 1),
                          data.rounding().norm(values, query * width),
                          ScoredId.score(keys.get((i + 1) * candidates - 1)));
                }
              });
    }
    return new Result(found, IntStream.range(0, count).filter(query -> !settled[query]).toArray());
  }

  /** Returns whether every row is a candidate, which settles every query. */
  public boolean takesAllRows() {
    return candidates == data.size();
  }

  /**
   * A k-th distance of 0 also settles a query. Its copies all have an engine's score of 0, among
   * which the engine takes the lowest ids.
   */
  private boolean isSettled(double kthScore, double norm, float lastScore) {
    Float64Metric metric = data.metric();
    return takesAllRows()
        || (kthScore == 0 && Score.of(metric.metric()).isDistance())
        || bound.outer(metric.reach(kthScore), bound.slack(norm))
            < (metric.isSquared() ? Math.sqrt(lastScore) : lastScore);
  }
}
