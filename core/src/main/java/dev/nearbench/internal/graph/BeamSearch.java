package dev.nearbench.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.float64.Rescoring;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Function;

/**
 * A graph with one width of beam, as a kNN engine for any k. What no beam can hold goes to a
 * brute-force index that lasts for the call, so that calibrating leaves no second copy of the
 * points behind.
 *
 * @param hidden as for {@link GraphEngine#searching}; brute force hides nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BeamSearch(
    GraphEngine graph, Metric metric, IndexEngines.Builder bruteForce, int width, int[] hidden)
    implements KnnEngine {
  BeamSearch withWidth(int other) {
    return new BeamSearch(graph, metric, bruteForce, other, hidden);
  }

  BeamSearch hiding(int[] ids) {
    return new BeamSearch(graph, metric, bruteForce, width, ids);
  }

  @Override
  public LongPages search(RowSource queries, int k) {
    return withEngine(k, engine -> engine.search(queries, k));
  }

  @Override
  public PendingResult<LongPages> searchResident(RowSource queries, int k) {
    return withEngine(k, engine -> engine.searchResident(queries, k));
  }

  @Override
  public Rescoring.Result searchAndRescore(RowSource preparedQueries, Rescoring round) {
    return withEngine(
        round.candidates(), engine -> engine.searchAndRescore(preparedQueries, round));
  }

  @Override
  public RowSource rows() {
    return graph.searching(1, hidden).rows();
  }

  @Override
  public void release() {
    graph.searching(1, hidden).release();
  }

  private <T> T withEngine(int k, Function<KnnEngine, T> call) {
    if (Math.max(width, k) <= GraphEngine.MAX_BEAM) {
      return call.apply(graph.searching(Math.max(width, k), hidden));
    }
    IndexEngines exact = bruteForce.apply(rows(), metric);
    try {
      return call.apply(exact.knn());
    } finally {
      exact.release();
    }
  }
}
