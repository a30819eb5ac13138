package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.knn.Scorer;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores every pair in tiles, and tallies each run while it is in the cache. */
final class TilePairs extends DirectPairs {
  private static final int BLOCK = 64;

  private final Scorer scorer;

  TilePairs(Workers workers, float[] points, int dim) {
    super(workers, points, dim);
    scorer = new Scorer(workers, points, dim);
  }

  @Override
  void sweep(Task task) {
    visit(task, points);
  }

  @Override
  void visit(Task task, float[] visitors) {
    int[] ids = RowOrder.identity(workers, size());
    workers.forPassBlocks(
        visitors.length / dim,
        BLOCK,
        (first, last) -> {
          Tally[] tallies =
              IntStream.range(first, last).mapToObj(task::tally).toArray(Tally[]::new);
          scorer.scan(
              Metric.L2,
              visitors,
              first,
              last - first,
              (row, point, scores, from, end) -> tallies[row].add(scores, from, end, ids, point));
          Stream.of(tallies).forEach(Tally::end);
        });
  }
}
