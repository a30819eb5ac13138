package dev.nearbench.internal.ivf;

import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.kmeans.Lloyd;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import dev.nearbench.internal.search.Searcher;
import dev.nearbench.internal.shards.DeviceGroup;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Builds inverted files on one backend, in one metric: by training, from a file's layout, or with
 * more points.
 *
 * <p>Lists are trained in L2 for the inner product too, where assigning by the product would send
 * nearly every point to the longest centre. Only the probing is by the product.
 *
 * @param plan searches parts of the points by brute force
 * @param partitioners by the number of a device, as are the engines
 */
public record IvfBuilder(
    Lifetime backend,
    SearchPlan plan,
    DeviceGroup group,
    IntFunction<Partitioner.Factory> partitioners,
    IntFunction<IvfEngine.Factory> engines) {
  private static final String TRAINING = "training";
  private static final String LISTS = "lists";

  static final int SAMPLE_PER_LIST = 64;
  static final int ITERATIONS = 10;

  /** The rows as an engine takes them, and a way to bring a sample of them to the first device. */
  private record Training(RowSource rows, int maxSample, Function<int[], Partitioner> sample) {}

  public IvfIndex train(RowSource data, RowMetadata metadata, IvfOptions options) {
    return new GrowingIvfIndex(
        this,
        build(
            data,
            metadata,
            (rows, rounding) ->
                new IvfLayout(
                    rounding.undo(workers().phaseOf(TRAINING, () -> train(rows, options))),
                    new int[0],
                    new DefaultEfforts())));
  }

  public IvfIndex open(RowSource data, RowMetadata metadata, IvfLayout layout) {
    return new GrowingIvfIndex(this, build(data, metadata, (rows, rounding) -> layout));
  }

  /** Builds the lists of an index's points and then more, with its centres. */
  IvfLists extend(IvfLists index, Points points) {
    RowSource more = SourcePoints.of(points).rowsOn(backend);
    RowSource old = index.savedRows();
    if (old.size() + more.size() > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "the index would hold more than " + Checks.MAX_ARRAY + " points; add fewer");
    }
    RowMetadata metadata =
        index.metadata().followedBy(index.size(), SourcePoints.metadataOf(points), points.size());
    IvfLayout layout = new IvfLayout(index.centres(), index.listsOfPoints(), new DefaultEfforts());
    if (Float64Metric.isNeeded(old, plan.metric()) || more.isFloat64()) {
      Float64Metric metric = new Float64Metric(plan.metric(), old.dim());
      double[] added = metric.toSaved(metric.prepareOnHeap(workers(), more, "data")).doubles();
      double[] all =
          Arrays.copyOf(old.doubles(), Checks.arrayLength(old.size() + more.size(), old.dim()));
      System.arraycopy(added, 0, all, all.length - added.length, added.length);
      return build(
          new DoubleRows(all, old.dim(), old.prepared()), metadata, (rows, rounding) -> layout);
    }
    if (group.size() == 1 && old.size() + more.size() <= group.fittingRows(old.dim()) / 2) {
      try (Partitioner before = partitioners.apply(0).of(old, plan.metric());
          Partitioner all = before.followedBy(more)) {
        return build(all.rows(), metadata, (rows, rounding) -> layout);
      }
    }
    NavigableMap<Integer, RowSource> parts = new ConcurrentSkipListMap<>(Map.of(-1, old));
    group.pass(
        more,
        (device, rows, first) -> {
          try (Partitioner checked = partitioners.apply(device).of(rows, plan.metric())) {
            parts.put(first, JoinedRows.copyOf(old.prepared() ? checked.rows() : rows));
          }
        });
    return build(JoinedRows.of(List.copyOf(parts.values())), metadata, (rows, rounding) -> layout);
  }

  /** {@code layouts} also gets how the rows were rounded. */
  private IvfLists build(
      RowSource data, RowMetadata metadata, BiFunction<Training, Rounding, IvfLayout> layouts) {
    AtomicReference<IvfLayout> layout = new AtomicReference<>();
    AtomicReference<IvfEngine> engine = new AtomicReference<>();
    Searcher searcher =
        plan.build(
            data,
            rounding ->
                (rows, scored) -> {
                  Function<Training, IvfLayout> layOut =
                      training -> layout.updateAndGet(none -> layouts.apply(training, rounding));
                  engine.set(
                      group.fitsAlone(rows)
                          ? buildWhole(rows, scored, rounding, layOut)
                          : buildShards(rows, scored, rounding, layOut));
                  return IndexEngines.of(Objects.requireNonNull(engine.get()).probing(1));
                },
            true);
    FilterCache searchers = new FilterCache(searcher);
    return new IvfLists(
        new CheckedIndex(
            backend, data.count(), data.dim(), plan.metric(), metadata, searchers::release),
        searchers,
        Objects.requireNonNull(engine.get()),
        Objects.requireNonNull(layout.get()));
  }

  /** The rows go to the device once, for both the training and the lists. */
  private IvfEngine buildWhole(
      RowSource rows, Metric metric, Rounding rounding, Function<Training, IvfLayout> layOut) {
    try (Partitioner prepared = partitioners.apply(0).of(rows, metric)) {
      IvfLayout layout = layOut.apply(new Training(rows, rows.count(), prepared::select));
      float[] centres = rounding.apply(layout.centres());
      return workers()
          .phaseOf(
              LISTS,
              () ->
                  engines
                      .apply(0)
                      .of(
                          prepared.rows(),
                          metric,
                          new IvfEngine.Lists(
                              centres,
                              lists(prepared, centres, layout.lists()),
                              Optional.empty(),
                              false)));
    }
  }

  /** Every row's list is found first, since each shard needs the sizes of the whole lists. */
  private IvfEngine buildShards(
      RowSource rows, Metric metric, Rounding rounding, Function<Training, IvfLayout> layOut) {
    IvfLayout layout =
        layOut.apply(
            new Training(
                rows,
                group.memory(0).fittingRows(rows.dim()),
                ids -> partitioners.apply(0).of(rows.gather(ids, metric), metric)));
    float[] centres = rounding.apply(layout.centres());
    int known = layout.lists().length;
    int[] lists = Arrays.copyOf(layout.lists(), rows.count());
    return workers()
        .phaseOf(
            LISTS,
            () -> {
              group.pass(
                  rows.slice(known, rows.count() - known),
                  (device, window, first) -> {
                    try (Partitioner part = partitioners.apply(device).of(window, metric)) {
                      part.assign(centres);
                      System.arraycopy(part.labels(), 0, lists, known + first, window.count());
                    }
                  });
              return ShardedIvf.of(group, engines, rows, metric, centres, lists);
            });
  }

  /** Returns the centres that some of a sample of the rows are nearest to. */
  private float[] train(Training rows, IvfOptions options) {
    int size = rows.rows().count();
    int dim = rows.rows().dim();
    int lists = options.lists(size);
    int sampled =
        Sizes.clamp((long) SAMPLE_PER_LIST * lists, lists, Math.min(size, rows.maxSample()));
    try (Partitioner sample = rows.sample().apply(Seeds.sample(options.seed(), 0, size, sampled))) {
      float[] centres =
          sample.rows().select(Seeds.sample(options.seed(), 1, sampled, lists)).array();
      new Lloyd(workers(), sample, centres, options.seed()).run(ITERATIONS, true, moved -> {});
      Partitioner.Partition last = sample.assign(centres);
      return new HeapRows(centres, dim, true)
          .select(IntStream.range(0, lists).filter(list -> last.size(list) > 0).toArray())
          .array();
    }
  }

  /** Returns every row's list if any is known, and otherwise leaves them all to the engine. */
  private static Optional<int[]> lists(Partitioner rows, float[] centres, int[] known) {
    int size = rows.rows().count();
    if (known.length == 0 || known.length == size) {
      return Optional.of(known).filter(lists -> lists.length > 0);
    }
    try (Partitioner rest = rows.select(IntStream.range(known.length, size).toArray())) {
      rest.assign(centres);
      int[] all = Arrays.copyOf(known, size);
      System.arraycopy(rest.labels(), 0, all, known.length, size - known.length);
      return Optional.of(all);
    }
  }

  private Workers workers() {
    return plan.store().workers();
  }
}
