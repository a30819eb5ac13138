package dev.nearbench.cpu.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A graph index on the CPU, where a query stays on one thread. */
record CpuGraph(
    Workers workers, RowSource points, Metric metric, GraphLayout layout, Optional<Codes> codes)
    implements GraphEngine {
  private static final int MAX_BLOCK = 64;

  @Override
  public KnnEngine searching(int width, int[] hidden) {
    return new KnnEngine() {
      @Override
      public LongPages search(RowSource queries, int k) {
        float[] rows = PointPreparation.of(workers, queries, metric, "queries");
        long[] keys = new long[queries.count() * k];
        workers.forSearchBlocks(
            queries.count(),
            Sizes.clamp(queries.count() / workers.threads(), 1, MAX_BLOCK),
            (first, end) -> {
              RowScorer exact = new ExactScorer(points, metric);
              BeamWalk walk =
                  new BeamWalk(
                      layout,
                      width,
                      codes.<RowScorer>map(each -> each.new Scorer()).orElse(exact),
                      exact);
              for (int query = first; query < end; query++) {
                walk.search(
                    rows,
                    query * points.dim(),
                    hidden.length > 0
                        ? Arrays.copyOfRange(hidden, query * HIDDEN, (query + 1) * HIDDEN)
                        : hidden,
                    keys,
                    query * k,
                    k);
              }
            });
        return LongPages.of(keys);
      }

      @Override
      public RowSource rows() {
        return points;
      }
    };
  }

  @Override
  public int degree() {
    return layout.degree();
  }

  @Override
  public int[] edges() {
    return layout.edges().clone();
  }

  @Override
  public int[] entries() {
    return layout.entries();
  }

  @Override
  public int nextCopy(int id) {
    return layout.nextCopy(id);
  }

  @Override
  public List<GraphLayout> layouts() {
    return List.of(layout);
  }
}
