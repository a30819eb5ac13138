package dev.nearbench.internal.graph;

import dev.nearbench.Backend;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.Metric;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/**
 * Builds graph indexes on one backend, in one metric, after CAGRA (Ootomo and others, 2023), or
 * opens a saved graph.
 *
 * @param backend finds the neighbours of each point
 * @param plan searches parts of the points by brute force
 */
public record GraphBuilder(
    Backend backend,
    Lifetime lifetime,
    SearchPlan plan,
    Partitioner.Factory partitioners,
    GraphEngine.Factory engines) {
  /** A point's edges are chosen among this many times as many neighbours. */
  static final int DEPTH_FACTOR = 2;

  /** The elements of an array that a row of codes takes on a CPU, however short it is. */
  private static final int MIN_ROW_ELEMENTS = 32;

  private static final String EDGES = "edges";

  public GraphIndex build(RowSource data, RowMetadata metadata, GraphOptions options) {
    int maxSize = Checks.MAX_ARRAY / Math.max(MIN_ROW_ELEMENTS, DEPTH_FACTOR * options.degree());
    if (data.size() > maxSize) {
      throw new IllegalArgumentException(
          "n is "
              + data.size()
              + ", but a graph of degree "
              + options.degree()
              + " takes up to "
              + maxSize
              + "; use ivf");
    }
    return index(
        data, metadata, new DefaultEfforts(), (rows, scored) -> connect(rows, scored, options));
  }

  public GraphIndex open(
      RowSource data, RowMetadata metadata, GraphLayout layout, DefaultEfforts beams) {
    return index(data, metadata, beams, (rows, scored) -> layout);
  }

  private GraphIndex index(
      RowSource data,
      RowMetadata metadata,
      DefaultEfforts beams,
      BiFunction<Partitioner, Metric, GraphLayout> layouts) {
    AtomicReference<BeamSearch> built = new AtomicReference<>();
    IndexEngines.Builder whole =
        (rows, scored) -> {
          try (Partitioner prepared = partitioners.of(rows, scored)) {
            GraphLayout layout = layouts.apply(prepared, scored);
            GraphEngine engine =
                engines.of(
                    prepared.rows(),
                    scored,
                    layout,
                    Quantizer.fit(workers(), prepared.rows(), scored, layout));
            BeamSearch search = new BeamSearch(engine, scored, plan.builder(), 1, new int[0]);
            built.set(search);
            return IndexEngines.of(search);
          }
        };
    FilterCache searchers = new FilterCache(plan.build(data, rounding -> whole, true));
    return new CheckedGraphIndex(
        new CheckedIndex(
            lifetime, data.count(), data.dim(), plan.metric(), metadata, searchers::release),
        searchers,
        Objects.requireNonNull(built.get()),
        beams,
        OptionalInt.empty());
  }

  private GraphLayout connect(Partitioner rows, Metric scored, GraphOptions options) {
    Copies copies = new Copies(engines.hashes(rows.rows()));
    int depth = Math.min(DEPTH_FACTOR * options.degree(), copies.firsts().length - 1);
    if (depth == 0) {
      return copies.expand(1, new int[] {0}, new int[] {0});
    }
    NeighbourLists lists;
    try (Partitioner distinct = rows.select(copies.firsts())) {
      Metric metric = Score.of(scored).isDistance() ? Metric.L2 : scored;
      lists = NeighbourLists.of(backend, workers(), distinct, metric, depth, options.seed());
    }
    int degree = Math.min(options.degree(), depth);
    return workers()
        .phaseOf(
            EDGES,
            () -> {
              int[] edges = engines.chooseEdges(lists.ids(), depth, degree);
              int[] entries = EntryPoints.choose(workers(), lists, options.seed());
              Reachability.ensure(edges, degree, entries, lists);
              return copies.expand(degree, edges, entries);
            });
  }

  private Workers workers() {
    return plan.store().workers();
  }
}
