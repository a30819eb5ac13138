package dev.nearbench.internal.ivf;

import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Seeds;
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
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import dev.nearbench.internal.search.Searcher;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Builds inverted files on one backend, in one metric: by training, from a file's layout, or with
 * more points.
 *
 * <p>Lists are trained in L2 for the inner product too, where assigning by the product would send
 * nearly every point to the longest centre. Only the probing is by the product.
 *
 * @param plan searches parts of the points by brute force
 */
public record IvfBuilder(
    Lifetime backend,
    SearchPlan plan,
    Partitioner.Factory partitioners,
    IvfEngine.Factory engines) {
  private static final String TRAINING = "training";
  private static final String LISTS = "lists";

  static final int SAMPLE_PER_LIST = 64;
  static final int ITERATIONS = 10;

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
    if ((old.size() + more.size()) * old.dim() > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "the index would hold more than " + Checks.MAX_ARRAY + " coordinates; add fewer points");
    }
    RowMetadata metadata =
        index.metadata().followedBy(index.size(), SourcePoints.metadataOf(points), points.size());
    IvfLayout layout = new IvfLayout(index.centres(), index.listsOfPoints(), new DefaultEfforts());
    if (Float64Metric.isNeeded(old, plan.metric()) || more.isFloat64()) {
      Float64Metric metric = new Float64Metric(plan.metric(), old.dim());
      double[] added = metric.toSaved(metric.prepareOnHeap(workers(), more, "data")).doubles();
      double[] all = Arrays.copyOf(old.doubles(), old.count() * old.dim() + added.length);
      System.arraycopy(added, 0, all, all.length - added.length, added.length);
      return build(
          new DoubleRows(all, old.dim(), old.prepared()), metadata, (rows, rounding) -> layout);
    }
    try (Partitioner before = partitioners.of(old, plan.metric());
        Partitioner all = before.followedBy(more)) {
      return build(all.rows(), metadata, (rows, rounding) -> layout);
    }
  }

  /** {@code layouts} gets the rows as an engine takes them, and how they were rounded. */
  private IvfLists build(
      RowSource data, RowMetadata metadata, BiFunction<Partitioner, Rounding, IvfLayout> layouts) {
    AtomicReference<Function<FilterCache, IvfLists>> wrapper = new AtomicReference<>();
    Searcher searcher =
        plan.build(
            data,
            rounding ->
                (rows, scored) -> {
                  try (Partitioner prepared = partitioners.of(rows, scored)) {
                    IvfLayout layout = layouts.apply(prepared, rounding);
                    float[] centres = rounding.apply(layout.centres());
                    IvfEngine engine =
                        workers()
                            .phaseOf(
                                LISTS,
                                () ->
                                    engines.of(
                                        prepared.rows(),
                                        scored,
                                        centres,
                                        lists(prepared, centres, layout.lists())));
                    wrapper.set(
                        searchers ->
                            new IvfLists(
                                new CheckedIndex(
                                    backend,
                                    data.count(),
                                    data.dim(),
                                    plan.metric(),
                                    metadata,
                                    searchers::release),
                                searchers,
                                engine,
                                layout));
                    return IndexEngines.of(engine.probing(1));
                  }
                },
            true);
    return Objects.requireNonNull(wrapper.get()).apply(new FilterCache(searcher));
  }

  /** Returns the centres that some of a sample of the rows are nearest to. */
  private float[] train(Partitioner rows, IvfOptions options) {
    int size = rows.rows().count();
    int dim = rows.rows().dim();
    int lists = options.lists(size);
    int sampled = (int) Math.min(size, (long) SAMPLE_PER_LIST * lists);
    try (Partitioner sample = rows.select(Seeds.sample(options.seed(), 0, size, sampled))) {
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
