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
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.bruteforce.BruteForceType;
import dev.nearbench.internal.devices.ChunkQueue;
import dev.nearbench.internal.devices.DeviceTeam;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.graph.GraphBuilder;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.ivf.IvfBuilder;
import dev.nearbench.internal.ivf.IvfLayout;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.internal.keys.BackendKeys;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.kmeans.KMeansRun;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.CheckedPeaks;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.primitives.Primitives;
import dev.nearbench.internal.refine.PassUnits;
import dev.nearbench.internal.rows.BackendPoints;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.rtree.RTreeType;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.search.CheckedBoxIndex;
import dev.nearbench.internal.shards.DeviceGroup;
import dev.nearbench.internal.shifted.ShiftedSortType;
import dev.nearbench.internal.shifted.Shifts;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The one implementation of {@link Backend}. It checks arguments, guards lifetimes and wraps
 * results, and leaves the computing to the {@link Engines} of a kind of device.
 */
public final class StandardBackend implements Backend, IvfType.Opener, GraphType.Opener {
  private final Lifetime lifetime = new Lifetime("backend");
  private final String name;
  private final List<Engines> devices;

  /** The first device's, which does all work that is not shared. */
  private final Engines engines;

  private final IndexAssembly assembly;

  /** Takes over the engines of one or more devices, and closes them with itself. */
  public StandardBackend(String name, List<Engines> devices) {
    this.name = name;
    this.devices = devices;
    engines = devices.get(0);
    assembly = new IndexAssembly(lifetime, devices);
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
    return DeviceGroup.describe(devices.stream().map(Engines::device).toList());
  }

  @Override
  public ResidentPoints resident(Points points) {
    RowSource rows = SourcePoints.of(points).rowsOn(lifetime);
    return new BackendPoints(
        lifetime, lifetime.use(() -> assembly.store(rows)), SourcePoints.metadataOf(points));
  }

  @Override
  public ResidentKeys resident(KeyArray keys) {
    return new BackendKeys(lifetime, lifetime.use(() -> engines.store(source(keys))));
  }

  @Override
  public KnnIndex bruteForce(Points data, Metric metric) {
    return assembly.knnIndex(BruteForceType.FILTER.recipe(), data, metric, Engines::bruteForce);
  }

  @Override
  public KnnIndex bruteForceMerge(Points data, Metric metric) {
    return assembly.knnIndex(BruteForceType.MERGE.recipe(), data, metric, Engines::bruteForceMerge);
  }

  @Override
  public RadiusIndex bruteForceRadius(Points data, Metric metric) {
    return assembly.radiusIndex(data, metric);
  }

  @Override
  public SpatialIndex kdTree(Points data, Metric metric, Variant variant) {
    return assembly.spatialIndex(
        KdTreeType.recipe(variant),
        data,
        metric,
        (device, rows, scored) -> device.kdTree(rows, scored, variant));
  }

  @Override
  public SpatialIndex rTree(Points data, Metric metric, int capacity, Variant variant) {
    return assembly.spatialIndex(
        RTreeType.recipe(Tiling.checkCapacity(capacity), variant),
        data,
        metric,
        (device, rows, scored) ->
            device.rTree(rows, scored, new Tiling(rows.dim(), capacity), variant));
  }

  @Override
  public WindowIndex rTree(Boxes data, int capacity) {
    Tiling tiling = Tiling.ofBoxes(data, capacity);
    return assembly.build(
        data.corners(),
        corners ->
            CheckedBoxIndex.build(
                lifetime, workers(), corners, rows -> engines.rTreeOfBoxes(rows, tiling)));
  }

  @Override
  public KnnIndex shiftedSort(Points data, Metric metric, int shifts) {
    return assembly.knnIndex(
        ShiftedSortType.recipe(Shifts.checkRounds(shifts)),
        data,
        metric,
        (device, rows, scored) -> device.shiftedSort(rows, scored, new Shifts(rows.dim(), shifts)));
  }

  @Override
  public PermutationIndex permutation(Points data, Metric metric, PermutationOptions options) {
    return assembly.permutation(data, PrefixPlan.of(data, metric, options), Optional.empty());
  }

  @Override
  public PermutationIndex permutation(Points data, Permutations permutations) {
    PrefixTable table = PrefixTable.from(permutations);
    return assembly.permutation(data, PrefixPlan.of(data, table), Optional.of(table));
  }

  @Override
  public IvfIndex ivf(Points data, Metric metric, IvfOptions options) {
    IvfBuilder builder = assembly.ivfBuilder(data, metric);
    return assembly.build(
        data, rows -> builder.train(rows, SourcePoints.metadataOf(data), options));
  }

  @Override
  public IvfIndex ivf(Points data, Metric metric, IvfLayout layout) {
    IvfBuilder builder = assembly.ivfBuilder(data, metric);
    return assembly.build(data, rows -> builder.open(rows, SourcePoints.metadataOf(data), layout));
  }

  @Override
  public GraphIndex graph(Points data, Metric metric, GraphOptions options) {
    GraphBuilder builder = assembly.graphBuilder(firstDevice(), data, metric);
    return assembly.build(
        data, rows -> builder.build(rows, SourcePoints.metadataOf(data), options));
  }

  @Override
  public GraphIndex graph(
      Points data, Metric metric, List<GraphLayout> layouts, DefaultEfforts beams) {
    GraphBuilder builder = assembly.graphBuilder(firstDevice(), data, metric);
    return assembly.build(
        data, rows -> builder.open(rows, SourcePoints.metadataOf(data), layouts, beams));
  }

  @Override
  public KMeans kMeans(Points data, KMeansOptions options) {
    return assembly.build(
        data, new KMeansRun(firstDevice(), workers(), engines::partitioner, options)::on);
  }

  @Override
  public DensityPeaks densityPeaks(Points data, Density density) {
    return new CheckedPeaks(
        lifetime, assembly.build(data, rows -> new PeaksBuilder(engines).plain(rows, density)));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(Points data, Density density, int streams) {
    PeaksPhases.checkStreams(streams);
    return new CheckedPeaks(
        lifetime,
        assembly.build(data, rows -> new PeaksBuilder(engines).matrix(rows, density, streams)));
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
    lifetime.close(() -> devices.forEach(Engines::close));
  }

  /** See {@link Engines#computesInJava}. */
  public boolean computesInJava() {
    return engines.computesInJava();
  }

  /** Returns the threads that do this backend's work on the host. */
  public Workers workers() {
    return engines.float64().workers();
  }

  /** Returns the devices, and what each can hold. */
  public DeviceGroup group() {
    return assembly.group();
  }

  /** Returns the {@link Engines#gauges} of a backend that is one device. */
  public Optional<Gauges> gauges() {
    return engines.gauges().filter(unused -> devices.size() == 1);
  }

  /** Holds one block of a data set for the passes of distributed density peaks. */
  public BlockPasses blockPasses(Points block) {
    BlockEngine engine = assembly.build(block, engines::blockPasses);
    return new BlockPasses(assembly.indexState(block, Metric.L2, engine::release), engine);
  }

  /**
   * Does the same in float64, for passes in the given units. The block must not change meanwhile.
   */
  public BlockPasses blockPasses(Points block, PassUnits units) {
    BlockEngine engine =
        assembly.build(block, rows -> new PeaksBuilder(engines).block(rows, units));
    return new BlockPasses(assembly.indexState(block, units.metric(), engine::release), engine);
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

  /** Returns a view for steps of a build whose rows are on that device. It is not to be closed. */
  private Backend firstDevice() {
    return new StandardBackend(name, List.of(engines));
  }

  private KeySource source(KeyArray keys) {
    return BackendKeys.sourceOn(lifetime, keys);
  }
}
