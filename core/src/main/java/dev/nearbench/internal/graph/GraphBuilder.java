package dev.nearbench.internal.graph;

import dev.nearbench.Backend;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.Metric;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Sizes;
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
import dev.nearbench.internal.shards.DeviceGroup;
import dev.nearbench.internal.shards.DeviceMemory;
import dev.nearbench.internal.shards.ShardBuilder;
import dev.nearbench.internal.shards.Shards;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/**
 * Builds graph indexes on one backend, in one metric, after CAGRA (Ootomo and others, 2023), or
 * opens a saved graph.
 *
 * @param backend the first device alone, which finds the neighbours of each point
 * @param plan searches parts of the points by brute force
 * @param partitioners by the number of a device, as are the engines
 */
public record GraphBuilder(
    Backend backend,
    Lifetime lifetime,
    SearchPlan plan,
    DeviceGroup group,
    IntFunction<Partitioner.Factory> partitioners,
    IntFunction<GraphEngine.Factory> engines) {
  /** A point's edges are chosen among this many times as many neighbours. */
  static final int DEPTH_FACTOR = 2;

  /** The elements of an array that a row of codes takes on a CPU, however short it is. */
  private static final int MIN_ROW_ELEMENTS = 32;

  /** What a build needs for each edge, on the heap and on a device alike. */
  private static final int EDGE_BYTES = 20;

  private static final String EDGES = "edges";

  public GraphIndex build(RowSource data, RowMetadata metadata, GraphOptions options) {
    return index(
        data, metadata, new DefaultEfforts(), (rows, scored) -> build(rows, scored, options));
  }

  public GraphIndex open(
      RowSource data, RowMetadata metadata, List<GraphLayout> layouts, DefaultEfforts beams) {
    try {
      return index(data, metadata, beams, (rows, scored) -> spread(rows, scored, layouts));
    } catch (DeviceMemoryException e) {
      throw new DeviceMemoryException(
          "the saved graph does not fit the device; build it there again, which cuts it into shards ("
              + e.getMessage()
              + ")");
    }
  }

  /** Rows that are too many to connect at once are cut into equal shards. */
  private GraphEngine build(RowSource rows, Metric scored, GraphOptions options) {
    int[] bounds = Sizes.evenBounds(0, rows.count(), maxShardRows(rows.dim(), options.degree()));
    int shards = bounds.length - 1;
    if (shards == 1 && group.size() == 1) {
      try (Partitioner prepared = partitioners.apply(0).of(rows, scored)) {
        return engine(0, prepared, scored, connect(prepared, scored, options));
      }
    }
    List<GraphLayout> layouts = new ArrayList<>();
    for (int shard = 0; shard < shards; shard++) {
      int first = bounds[shard];
      RowSource own = rows.slice(first, bounds[shard + 1] - first);
      try (Partitioner prepared =
          BadRowException.numberingFrom(first, () -> partitioners.apply(0).of(own, scored))) {
        layouts.add(connect(prepared, scored, options));
      }
    }
    return spread(rows, scored, layouts);
  }

  private int maxShardRows(int dim, int degree) {
    long rows = Checks.MAX_ARRAY / Math.max(MIN_ROW_ELEMENTS, DEPTH_FACTOR * degree);
    for (int device = 0; device < group.size(); device++) {
      DeviceMemory memory = group.memory(device);
      long fitting = memory.freeBytes() / (memory.peakBytes(dim) + (long) EDGE_BYTES * degree);
      rows = Math.min(rows, Math.min(fitting, memory.maxRows(dim)));
    }
    return (int) Math.max(1, rows);
  }

  private GraphEngine spread(RowSource data, Metric scored, List<GraphLayout> layouts) {
    int[] bounds = ShardedGraph.bounds(layouts);
    ShardBuilder<GraphEngine> builder =
        ShardBuilder.of(
            (device, rows, first) -> {
              try (Partitioner prepared = partitioners.apply(device).of(rows, scored)) {
                return engine(
                    device, prepared, scored, layouts.get(Arrays.binarySearch(bounds, first)));
              }
            },
            engine -> engine.searching(1, new int[0]));
    Shards<GraphEngine> shards =
        layouts.size() == 1
            ? Shards.whole(group, data, builder)
            : Shards.fixed(group, data, builder, bounds);
    return shards.only().orElseGet(() -> new ShardedGraph(shards, layouts));
  }

  private GraphEngine engine(int device, Partitioner prepared, Metric scored, GraphLayout layout) {
    return engines
        .apply(device)
        .of(
            prepared.rows(),
            scored,
            layout,
            Quantizer.fit(workers(), prepared.rows(), scored, layout));
  }

  private GraphIndex index(
      RowSource data,
      RowMetadata metadata,
      DefaultEfforts beams,
      BiFunction<RowSource, Metric, GraphEngine> graphs) {
    AtomicReference<BeamSearch> built = new AtomicReference<>();
    IndexEngines.Builder whole =
        (rows, scored) -> {
          BeamSearch search =
              new BeamSearch(graphs.apply(rows, scored), scored, plan.builder(), 1, new int[0]);
          built.set(search);
          return IndexEngines.of(search);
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
    Copies copies = new Copies(engines.apply(0).hashes(rows.rows()));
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
              int[] edges = engines.apply(0).chooseEdges(lists.ids(), depth, degree);
              int[] entries = EntryPoints.choose(workers(), lists, copies.sizes(), options.seed());
              Reachability.ensure(edges, degree, entries, lists);
              return copies.expand(degree, edges, entries);
            });
  }

  private Workers workers() {
    return plan.store().workers();
  }
}
