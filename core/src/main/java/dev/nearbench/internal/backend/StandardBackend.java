package dev.nearbench.internal.backend;

import dev.nearbench.Backend;
import dev.nearbench.Boxes;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.DeviceInfo;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.Insertion;
import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.KMeans;
import dev.nearbench.KMeansOptions;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.QueryOrder;
import dev.nearbench.RadiusIndex;
import dev.nearbench.ResidentKeys;
import dev.nearbench.ResidentPoints;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.WindowIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.bruteforce.BruteForceType;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.devices.ChunkQueue;
import dev.nearbench.internal.devices.DeviceTeam;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.graph.GraphBuilder;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfBuilder;
import dev.nearbench.internal.ivf.IvfLayout;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.internal.keys.BackendKeys;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.kmeans.KMeansRun;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.CheckedPeaks;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.permutation.CheckedPermutationIndex;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PermutationType;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.primitives.Primitives;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.refine.PassUnits;
import dev.nearbench.internal.rows.BackendPoints;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.rtree.RTreeType;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.search.CheckedBoxIndex;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.CheckedRangeIndex;
import dev.nearbench.internal.search.CheckedSpatialIndex;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import dev.nearbench.internal.shifted.ShiftedSortType;
import dev.nearbench.internal.shifted.Shifts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The one implementation of {@link Backend}. It checks arguments, guards lifetimes and wraps
 * results, and leaves the computing to the {@link Engines} of a kind of device.
 */
public final class StandardBackend implements Backend, IvfType.Opener, GraphType.Opener {
  private final Lifetime lifetime = new Lifetime("backend");
  private final String name;
  private final Engines engines;

  /** Takes over the engines, and closes them with itself. */
  public StandardBackend(String name, Engines engines) {
    this.name = name;
    this.engines = engines;
  }

  /** Casts a backend to this class, which is safe because users do not implement the interface. */
  public static StandardBackend of(Backend backend) {
    return (StandardBackend) backend;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceInfo device() {
    return engines.device();
  }

  @Override
  public ResidentPoints resident(Points points) {
    RowSource rows = SourcePoints.of(points).rowsOn(lifetime);
    return new BackendPoints(
        lifetime,
        lifetime.use(() -> rows.isFloat64() ? engines.float64().copy(rows) : engines.store(rows)),
        SourcePoints.metadataOf(points));
  }

  @Override
  public ResidentKeys resident(KeyArray keys) {
    return new BackendKeys(lifetime, lifetime.use(() -> engines.store(source(keys))));
  }

  @Override
  public KnnIndex bruteForce(Points data, Metric metric) {
    return knnIndex(BruteForceType.FILTER.recipe(), data, metric, engines::bruteForce);
  }

  @Override
  public KnnIndex bruteForceMerge(Points data, Metric metric) {
    return knnIndex(BruteForceType.MERGE.recipe(), data, metric, engines::bruteForceMerge);
  }

  @Override
  public RadiusIndex bruteForceRadius(Points data, Metric metric) {
    Checks.refuse(Regions.unsupportedReason(metric));
    SearchPlan plan =
        new SearchPlan(
            engines.float64(),
            metric,
            (rows, scored) -> IndexEngines.of(engines.bruteForceRadius(rows, scored)),
            true);
    FilterCache searchers = new FilterCache(build(data, plan::build));
    return new CheckedRangeIndex(indexState(data, metric, searchers::release), searchers);
  }

  @Override
  public SpatialIndex kdTree(Points data, Metric metric, Variant variant) {
    return spatialIndex(
        KdTreeType.recipe(variant),
        data,
        metric,
        (rows, scored) -> engines.kdTree(rows, scored, variant));
  }

  @Override
  public SpatialIndex rTree(Points data, Metric metric, int capacity, Variant variant) {
    return spatialIndex(
        RTreeType.recipe(Tiling.checkCapacity(capacity), variant),
        data,
        metric,
        (rows, scored) -> engines.rTree(rows, scored, new Tiling(rows.dim(), capacity), variant));
  }

  @Override
  public WindowIndex rTree(Boxes data, int capacity) {
    Tiling tiling = Tiling.ofBoxes(data, capacity);
    return build(
        data.corners(),
        corners ->
            CheckedBoxIndex.build(
                lifetime, workers(), corners, rows -> engines.rTreeOfBoxes(rows, tiling)));
  }

  @Override
  public KnnIndex shiftedSort(Points data, Metric metric, int shifts) {
    return knnIndex(
        ShiftedSortType.recipe(Shifts.checkRounds(shifts)),
        data,
        metric,
        (rows, scored) -> engines.shiftedSort(rows, scored, new Shifts(rows.dim(), shifts)));
  }

  @Override
  public PermutationIndex permutation(Points data, Metric metric, PermutationOptions options) {
    return permutation(data, PrefixPlan.of(data, metric, options), Optional.empty());
  }

  @Override
  public PermutationIndex permutation(Points data, Permutations permutations) {
    PrefixTable table = PrefixTable.from(permutations);
    return permutation(data, PrefixPlan.of(data, table), Optional.of(table));
  }

  private PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given) {
    AtomicReference<PermutationEngine> built = new AtomicReference<>();
    IndexEngines.Builder whole =
        (rows, scored) -> {
          PermutationEngine engine = engines.permutation(rows, plan.withMetric(scored), given);
          built.set(engine);
          return IndexEngines.of(engine.searching(k -> k));
        };
    IndexRecipe recipe = PermutationType.recipe();
    SearchPlan search = planWithExactParts(recipe, data, plan.metric());
    FilterCache searchers = new FilterCache(build(data, rows -> search.build(rows, whole)));
    return new CheckedPermutationIndex(
        indexState(data, plan.metric(), searchers::release),
        recipe,
        searchers,
        Objects.requireNonNull(built.get()));
  }

  @Override
  public IvfIndex ivf(Points data, Metric metric, IvfOptions options) {
    IvfBuilder builder = ivfBuilder(data, metric);
    return build(data, rows -> builder.train(rows, SourcePoints.metadataOf(data), options));
  }

  @Override
  public IvfIndex ivf(Points data, Metric metric, IvfLayout layout) {
    IvfBuilder builder = ivfBuilder(data, metric);
    return build(data, rows -> builder.open(rows, SourcePoints.metadataOf(data), layout));
  }

  @Override
  public GraphIndex graph(Points data, Metric metric, GraphOptions options) {
    GraphBuilder builder = graphBuilder(data, metric);
    return build(data, rows -> builder.build(rows, SourcePoints.metadataOf(data), options));
  }

  @Override
  public GraphIndex graph(Points data, Metric metric, GraphLayout layout, DefaultEfforts beams) {
    GraphBuilder builder = graphBuilder(data, metric);
    return build(data, rows -> builder.open(rows, SourcePoints.metadataOf(data), layout, beams));
  }

  @Override
  public KMeans kMeans(Points data, KMeansOptions options) {
    return build(data, new KMeansRun(this, workers(), engines::partitioner, options)::on);
  }

  @Override
  public DensityPeaks densityPeaks(Points data, Density density) {
    return new CheckedPeaks(
        lifetime, build(data, rows -> new PeaksBuilder(engines).plain(rows, density)));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(Points data, Density density, int streams) {
    PeaksPhases.checkStreams(streams);
    return new CheckedPeaks(
        lifetime, build(data, rows -> new PeaksBuilder(engines).matrix(rows, density, streams)));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(PairDistances data, Density density, int streams) {
    PeaksPhases.checkStreams(streams);
    return new CheckedPeaks(
        lifetime, lifetime.use(() -> engines.densityPeaksMatrix(data, density, streams)));
  }

  @Override
  public void quicksort(KeyArray keys, Variant variant) {
    lifetime.run(() -> engines.quicksort(source(keys), variant));
  }

  @Override
  public void mergeSort(KeyArray keys) {
    lifetime.run(() -> engines.mergeSort(source(keys)));
  }

  @Override
  public void radixSort(KeyArray keys) {
    lifetime.run(() -> engines.radixSort(source(keys)));
  }

  @Override
  public KeyIndex searchArray(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(
        lifetime, engines.runs(), LeveledIndex.Layout.ARRAY, type, insertion, order);
  }

  @Override
  public KeyIndex searchTree(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(
        lifetime, engines.runs(), LeveledIndex.Layout.TREE, type, insertion, order);
  }

  @Override
  public void close() {
    lifetime.close(engines::close);
  }

  /** See {@link Engines#computesInJava}. */
  public boolean computesInJava() {
    return engines.computesInJava();
  }

  /** Returns the threads that do this backend's work on the host. */
  public Workers workers() {
    return engines.float64().workers();
  }

  /** See {@link Engines#gauges}. */
  public Optional<Gauges> gauges() {
    return engines.gauges();
  }

  /** Holds one block of a data set for the passes of distributed density peaks. */
  public BlockPasses blockPasses(Points block) {
    BlockEngine engine = build(block, engines::blockPasses);
    return new BlockPasses(indexState(block, Metric.L2, engine::release), engine);
  }

  /**
   * Does the same in float64, for passes in the given units. The block must not change meanwhile.
   */
  public BlockPasses blockPasses(Points block, PassUnits units) {
    BlockEngine engine = build(block, rows -> new PeaksBuilder(engines).block(rows, units));
    return new BlockPasses(indexState(block, units.metric(), engine::release), engine);
  }

  /** Calls a primitive with the sources of some keys, and keeps its result resident. */
  public ResidentKeys runPrimitive(
      List<? extends KeyArray> arguments, BiFunction<Primitives, List<KeySource>, KeySource> call) {
    List<KeySource> sources = arguments.stream().map(this::source).toList();
    return new BackendKeys(lifetime, lifetime.use(() -> call.apply(engines.primitives(), sources)));
  }

  /** Returns this backend as one of several that share some work. */
  public <E> DeviceTeam.Member<E> asMember(Function<Engines, E> engine, ChunkQueue queue) {
    return new DeviceTeam.Member<>(lifetime, engine.apply(engines), queue);
  }

  private KnnIndex knnIndex(
      IndexRecipe recipe,
      Points data,
      Metric metric,
      BiFunction<RowSource, Metric, KnnEngine> builder) {
    SearchPlan plan =
        plan(recipe, data, metric, (rows, scored) -> IndexEngines.of(builder.apply(rows, scored)));
    FilterCache searchers = new FilterCache(build(data, plan::build));
    return new CheckedKnnIndex(
        indexState(data, metric, searchers::release),
        recipe,
        searchers,
        searchers.whole().engines().knn());
  }

  private SpatialIndex spatialIndex(
      IndexRecipe recipe, Points data, Metric metric, IndexEngines.Builder builder) {
    FilterCache searchers =
        new FilterCache(build(data, plan(recipe, data, metric, builder)::build));
    return new CheckedSpatialIndex(indexState(data, metric, searchers::release), recipe, searchers);
  }

  private IvfBuilder ivfBuilder(Points data, Metric metric) {
    return new IvfBuilder(
        lifetime,
        planWithExactParts(IvfType.recipe(), data, metric),
        engines::partitioner,
        engines::ivf);
  }

  private GraphBuilder graphBuilder(Points data, Metric metric) {
    return new GraphBuilder(
        this,
        lifetime,
        planWithExactParts(GraphType.recipe(), data, metric),
        engines::partitioner,
        engines.graphs());
  }

  /** Parts of the rows are searched by brute force, since the index is of all of them. */
  private SearchPlan planWithExactParts(IndexRecipe recipe, Points data, Metric metric) {
    return plan(
        recipe, data, metric, (rows, scored) -> IndexEngines.of(engines.bruteForce(rows, scored)));
  }

  /** Checks that an index takes the data and the metric. */
  private SearchPlan plan(
      IndexRecipe recipe, Points data, Metric metric, IndexEngines.Builder builder) {
    IndexType type = IndexCatalog.named(recipe.index());
    IndexCatalog.check(type, data.dim(), metric);
    return new SearchPlan(engines.float64(), metric, builder, type.exact());
  }

  /** Builds on the data's rows while the backend is open. */
  private <E> E build(Points data, Function<RowSource, E> builder) {
    Checks.notEmpty(data.size());
    RowSource rows = SourcePoints.of(data).rowsOn(lifetime);
    return lifetime.use(() -> builder.apply(rows));
  }

  private CheckedIndex indexState(Points data, Metric metric, Runnable release) {
    return new CheckedIndex(
        lifetime, data.size(), data.dim(), metric, SourcePoints.metadataOf(data), release);
  }

  private KeySource source(KeyArray keys) {
    return BackendKeys.sourceOn(lifetime, keys);
  }
}
