package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.knn.TileScorer;
import dev.nearbench.cpu.internal.peaks.PairPassTask.Accumulator;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Workers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores every pair in tiles, and accumulates each chunk of scores while it is in the cache. */
final class TilePairs extends DirectPairs {
  private static final int BLOCK = 64;

  private final TileScorer scorer;

  TilePairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
    scorer = new TileScorer(workers, points, dim);
  }

  @Override
  void runPass(PairPassTask task) {
    visit(task, points);
  }

  @Override
  void visit(PairPassTask task, float[] visitors) {
    int[] ids = RowOrder.identity(workers, size());
    workers.forPassBlocks(
        visitors.length / dim,
        BLOCK,
        (first, last) -> {
          Accumulator[] accumulators =
              IntStream.range(first, last).mapToObj(task::accumulator).toArray(Accumulator[]::new);
          scorer.scan(
              Metric.L2,
              visitors,
              first,
              last - first,
              (row, point, scores, from, end) ->
                  accumulators[row].add(scores, from, end, ids, point));
          Stream.of(accumulators).forEach(Accumulator::end);
        });
  }
}
