package dev.nearbench.gpu.internal;

import dev.nearbench.BackendOptions;
import dev.nearbench.Boxes;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.DeviceInfo;
import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.QueryOrder;
import dev.nearbench.RadiusIndex;
import dev.nearbench.ResidentKeys;
import dev.nearbench.ResidentPoints;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.WindowIndex;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.dynamic.GpuRunEngine;
import dev.nearbench.gpu.internal.kdtree.BucketTree;
import dev.nearbench.gpu.internal.kdtree.MedianTree;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.keys.GpuKeys;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.FilterSearch;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.RegisterProductTile;
import dev.nearbench.gpu.internal.knn.Searcher;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.knn.TileMatcher;
import dev.nearbench.gpu.internal.peaks.DirectPairs;
import dev.nearbench.gpu.internal.peaks.GpuBlockSweeps;
import dev.nearbench.gpu.internal.peaks.GpuPeaks;
import dev.nearbench.gpu.internal.peaks.MatrixPairs;
import dev.nearbench.gpu.internal.peaks.Pairs;
import dev.nearbench.gpu.internal.permutation.GpuPermutation;
import dev.nearbench.gpu.internal.permutation.GpuPrefixWork;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.GpuPoints;
import dev.nearbench.gpu.internal.points.Measurable;
import dev.nearbench.gpu.internal.range.GpuRangeEngine;
import dev.nearbench.gpu.internal.rtree.RTree;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.shifted.ShiftedOrders;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.gpu.internal.sort.Quicksort;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.gpu.internal.spatial.DeviceIndex;
import dev.nearbench.gpu.internal.spatial.ExtensionJoin;
import dev.nearbench.internal.Gauges;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.dynamic.Layout;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.peaks.BlockSweeps;
import dev.nearbench.internal.peaks.CheckedPeaks;
import dev.nearbench.internal.peaks.PeaksSteps;
import dev.nearbench.internal.permutation.CheckedPermutationIndex;
import dev.nearbench.internal.permutation.PermutingBackend;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.permutation.PrefixWork;
import dev.nearbench.internal.primitives.Primitives;
import dev.nearbench.internal.range.CheckedRangeIndex;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shifted.Shifts;
import dev.nearbench.internal.spatial.CheckedSpatialIndex;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Every algorithm, on any {@link Device}. */
public final class GpuBackend
    implements PermutingBackend, Primitives.Source, Gauges.Source, BlockSweeps.Source {
  private final Lifetime lifetime = new Lifetime("backend");
  private final String name;
  private final Gpu gpu;
  private final ProductTile productTile;

  /** Takes over the device. Without tensor cores, the portable tile is used. */
  public GpuBackend(
      String name, Device device, BackendOptions options, Optional<TensorTile> tensorTile) {
    this.name = name;
    gpu = new Gpu(device, options);
    productTile =
        options.tensorCores() && tensorTile.isPresent()
            ? tensorTile.get()
            : new RegisterProductTile();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceInfo device() {
    return gpu.info();
  }

  @Override
  public ResidentPoints resident(Points points) {
    return lifetime.use(
        () ->
            gpu.keeping(owner -> new GpuPoints(gpu, lifetime, DeviceRows.of(gpu, owner, points))));
  }

  @Override
  public KnnIndex bruteForce(Points data, Metric metric) {
    return knnIndex(
        data, metric, (owner, rows) -> new FilterSearch(gpu, owner, rows, metric, productTile));
  }

  @Override
  public KnnIndex bruteForceMerge(Points data, Metric metric) {
    return knnIndex(data, metric, (owner, rows) -> new MergeSearch(gpu, rows, metric, gpu::phase));
  }

  @Override
  public RadiusIndex bruteForceRadius(Points data, Metric metric) {
    return CheckedRangeIndex.build(
        lifetime,
        data,
        metric,
        over(
            data,
            metric,
            (owner, rows) ->
                new GpuRangeEngine(
                    gpu,
                    owner,
                    rows,
                    (scratch, queries, balls) -> new TileMatcher(gpu, rows, queries, balls))));
  }

  @Override
  public SpatialIndex kdTree(Points data, Metric metric, Variant variant) {
    Dimensions.KD_TREE.check(data.dim());
    return tree(
        data,
        metric,
        (owner, rows) ->
            variant == Variant.TUNED
                ? BucketTree.build(gpu, owner, rows).index()
                : MedianTree.build(gpu, owner, rows),
        tree -> tree.nearest(gpu, metric, BucketTree::orderRows));
  }

  @Override
  public SpatialIndex rTree(Points data, Metric metric, int capacity, Variant variant) {
    Tiling tiling = new Tiling(data.dim(), capacity);
    return tree(
        data,
        metric,
        (owner, rows) -> RTree.build(gpu, owner, rows, tiling),
        tree ->
            variant == Variant.TUNED
                ? tree.nearest(gpu, metric, BucketTree::orderRows)
                : new ExtensionJoin(gpu, tree, metric));
  }

  @Override
  public WindowIndex rTree(Boxes data, int capacity) {
    Tiling tiling = Tiling.ofBoxes(data, capacity);
    return CheckedRangeIndex.build(
        lifetime,
        data,
        () ->
            gpu.keeping(
                owner -> {
                  DeviceRows rows =
                      Measurable.boxes(gpu, DeviceRows.of(gpu, owner, data.corners()), false, 0);
                  return new GpuRangeEngine(
                      gpu, owner, rows, RTree.build(gpu, owner, rows, tiling).ranges(gpu));
                }));
  }

  @Override
  public KnnIndex shiftedSort(Points data, Metric metric, int shifts) {
    Shifts rounds = new Shifts(data.dim(), shifts);
    return knnIndex(
        data,
        metric,
        (owner, rows) ->
            ShiftedOrders.build(gpu, owner, rows, rounds)
                .nearest(gpu, metric, BucketTree::orderRows));
  }

  @Override
  public DensityPeaks densityPeaks(Points data, Density density) {
    return peaks(
        data.size(),
        !(data instanceof ResidentPoints),
        density,
        owner -> DirectPairs.of(gpu, owner, Measurable.data(gpu, owner, data, Metric.L2)));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(Points data, Density density, int streams) {
    PeaksSteps.checkStreams(streams);
    return peaks(
        data.size(),
        !(data instanceof ResidentPoints),
        density,
        owner -> MatrixPairs.computed(gpu, Measurable.data(gpu, owner, data, Metric.L2), streams));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(PairDistances data, Density density, int streams) {
    PeaksSteps.checkStreams(streams);
    return peaks(data.size(), true, density, owner -> MatrixPairs.given(gpu, data, streams));
  }

  @Override
  public BlockSweeps sweepsTo(Points block) {
    return lifetime.use(
        () -> gpu.keeping(owner -> new GpuBlockSweeps(gpu, lifetime, owner, block)));
  }

  @Override
  public PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given) {
    return new CheckedPermutationIndex(
        lifetime,
        data,
        plan.metric(),
        lifetime.use(
            () ->
                gpu.keeping(owner -> new GpuPermutation(gpu, lifetime, owner, data, plan, given))));
  }

  @Override
  public PrefixWork prefixWork() {
    return new GpuPrefixWork(gpu, lifetime);
  }

  @Override
  public ResidentKeys resident(KeyArray keys) {
    HostKeys host =
        keys instanceof GpuKeys own && own.isOn(gpu) ? HostKeys.copyOf(own) : HostKeys.from(keys);
    return GpuKeys.of(gpu, lifetime, owner -> DeviceEntries.of(gpu, owner, host));
  }

  @Override
  public void quicksort(KeyArray keys, Variant variant) {
    sort(keys, entries -> Quicksort.sort(gpu, entries, variant));
  }

  @Override
  public void mergeSort(KeyArray keys) {
    sort(keys, entries -> MergeSort.sort(gpu, entries, entries));
  }

  @Override
  public void radixSort(KeyArray keys) {
    sort(keys, entries -> RadixSort.sort(gpu, entries, entries));
  }

  @Override
  public KeyIndex searchArray(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(
        lifetime, new GpuRunEngine(gpu), Layout.ARRAY, type, insertion, order);
  }

  @Override
  public KeyIndex searchTree(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(lifetime, new GpuRunEngine(gpu), Layout.TREE, type, insertion, order);
  }

  @Override
  public Primitives primitives() {
    return new GpuPrimitives(gpu, lifetime);
  }

  @Override
  public Gauges gauges() {
    return new GpuGauges(gpu, productTile.probe());
  }

  @Override
  public void close() {
    lifetime.close(gpu::close);
  }

  private KnnIndex knnIndex(
      Points data, Metric metric, BiFunction<Buffers, DeviceRows, DeviceSearch> method) {
    return CheckedKnnIndex.build(
        lifetime,
        data,
        metric,
        over(
            data,
            metric,
            (owner, rows) ->
                new GpuKnnEngine(
                    owner, rows, new Searcher(gpu, metric, method.apply(owner, rows)))));
  }

  private SpatialIndex tree(
      Points data,
      Metric metric,
      BiFunction<Buffers, DeviceRows, DeviceIndex> build,
      Function<DeviceIndex, DeviceSearch> knn) {
    return CheckedSpatialIndex.of(
        lifetime,
        data,
        metric,
        over(
            data,
            metric,
            (owner, rows) -> {
              DeviceIndex tree = build.apply(owner, rows);
              return new CheckedSpatialIndex.Engines(
                  new GpuKnnEngine(owner, rows, new Searcher(gpu, metric, knn.apply(tree))),
                  new GpuRangeEngine(gpu, owner, rows, tree.ranges(gpu)));
            }));
  }

  /** Returns the building of something over checked data, which keeps the buffers it is given. */
  private <T> Supplier<T> over(
      Points data, Metric metric, BiFunction<Buffers, DeviceRows, T> build) {
    return () ->
        gpu.keeping(owner -> build.apply(owner, Measurable.data(gpu, owner, data, metric)));
  }

  private DensityPeaks peaks(
      int size, boolean fromHeap, Density density, Function<Buffers, Pairs> pairs) {
    return new CheckedPeaks(
        lifetime,
        size,
        () ->
            gpu.keeping(owner -> new GpuPeaks(gpu, owner, pairs.apply(owner), density, fromHeap)));
  }

  private void sort(KeyArray keys, Consumer<DeviceEntries> inPlace) {
    lifetime.run(
        () ->
            gpu.withScratch(
                scratch -> {
                  DeviceEntries entries = DeviceEntries.of(gpu, scratch, keys);
                  inPlace.accept(entries);
                  if (keys instanceof HostKeys host) {
                    entries.download(gpu, host);
                  }
                }));
  }
}
