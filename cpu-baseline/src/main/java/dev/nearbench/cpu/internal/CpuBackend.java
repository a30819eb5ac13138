package dev.nearbench.cpu.internal;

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
import dev.nearbench.cpu.internal.dynamic.CpuRunEngine;
import dev.nearbench.cpu.internal.kdtree.BucketTree;
import dev.nearbench.cpu.internal.kdtree.MedianTree;
import dev.nearbench.cpu.internal.keys.CpuKeys;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.knn.CpuKnnEngine;
import dev.nearbench.cpu.internal.knn.FilterSearch;
import dev.nearbench.cpu.internal.knn.MergeSearch;
import dev.nearbench.cpu.internal.knn.PanelSearch;
import dev.nearbench.cpu.internal.knn.Panels;
import dev.nearbench.cpu.internal.knn.TileMatcher;
import dev.nearbench.cpu.internal.peaks.CpuBlockSweeps;
import dev.nearbench.cpu.internal.peaks.CpuPeaks;
import dev.nearbench.cpu.internal.peaks.DirectPairs;
import dev.nearbench.cpu.internal.peaks.MatrixPairs;
import dev.nearbench.cpu.internal.peaks.Pairs;
import dev.nearbench.cpu.internal.permutation.CpuPermutation;
import dev.nearbench.cpu.internal.permutation.CpuPrefixWork;
import dev.nearbench.cpu.internal.points.CpuPoints;
import dev.nearbench.cpu.internal.points.Measurable;
import dev.nearbench.cpu.internal.primitives.CpuPrimitives;
import dev.nearbench.cpu.internal.range.CpuRangeEngine;
import dev.nearbench.cpu.internal.rtree.RTree;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.shifted.ShiftedOrders;
import dev.nearbench.cpu.internal.sort.FloatKeys;
import dev.nearbench.cpu.internal.sort.MergeSort;
import dev.nearbench.cpu.internal.sort.Quicksort;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.cpu.internal.spatial.ExtensionJoin;
import dev.nearbench.cpu.internal.spatial.WalkMatcher;
import dev.nearbench.cpu.internal.spatial.WalkSearch;
import dev.nearbench.cpu.internal.spatial.Walkable;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.dynamic.Layout;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.knn.KnnEngine;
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
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shifted.Shifts;
import dev.nearbench.internal.spatial.CheckedSpatialIndex;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Every algorithm, in Java. */
final class CpuBackend implements PermutingBackend, Primitives.Source, BlockSweeps.Source {
  private final Lifetime lifetime = new Lifetime("backend");
  private final String name;
  private final DeviceInfo device;
  private final Workers workers;

  CpuBackend(String name, DeviceInfo device, Workers workers) {
    this.name = name;
    this.device = device;
    this.workers = workers;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public DeviceInfo device() {
    return device;
  }

  @Override
  public ResidentPoints resident(Points points) {
    return lifetime.use(() -> new CpuPoints(workers, lifetime, points));
  }

  @Override
  public KnnIndex bruteForce(Points data, Metric metric) {
    return knnIndex(data, metric, panels -> new FilterSearch(workers, panels, metric));
  }

  @Override
  public KnnIndex bruteForceMerge(Points data, Metric metric) {
    return knnIndex(data, metric, panels -> new MergeSearch(workers, panels, metric));
  }

  @Override
  public RadiusIndex bruteForceRadius(Points data, Metric metric) {
    return CheckedRangeIndex.build(
        lifetime,
        data,
        metric,
        () ->
            new CpuRangeEngine(
                workers,
                data.size(),
                data.dim(),
                new TileMatcher(workers, measurable(data, metric), data.dim())));
  }

  @Override
  public SpatialIndex kdTree(Points data, Metric metric, Variant variant) {
    Dimensions.KD_TREE.check(data.dim());
    return tree(
        data,
        metric,
        rows ->
            variant == Variant.TUNED
                ? BucketTree.build(workers, rows, data.dim())
                : new MedianTree(workers, rows, data.dim()),
        tree -> new WalkSearch(workers, tree, metric));
  }

  @Override
  public SpatialIndex rTree(Points data, Metric metric, int capacity, Variant variant) {
    Tiling tiling = new Tiling(data.dim(), capacity);
    return tree(
        data,
        metric,
        rows -> RTree.build(workers, rows, data.dim(), tiling),
        tree ->
            variant == Variant.TUNED
                ? new WalkSearch(workers, tree, metric)
                : new ExtensionJoin(workers, tree, metric));
  }

  @Override
  public WindowIndex rTree(Boxes data, int capacity) {
    Tiling tiling = Tiling.ofBoxes(data, capacity);
    return CheckedRangeIndex.build(
        lifetime,
        data,
        () -> {
          float[] corners = Measurable.boxes(workers, data.corners(), false);
          return ranges(RTree.build(workers, corners, 2 * data.dim(), tiling), data.dim());
        });
  }

  @Override
  public KnnIndex shiftedSort(Points data, Metric metric, int shifts) {
    Shifts rounds = new Shifts(data.dim(), shifts);
    return CheckedKnnIndex.build(
        lifetime,
        data,
        metric,
        () ->
            new WalkSearch(
                workers, new ShiftedOrders(workers, measurable(data, metric), rounds), metric));
  }

  @Override
  public DensityPeaks densityPeaks(Points data, Density density) {
    return peaks(
        data.size(),
        density,
        () -> DirectPairs.of(workers, measurable(data, Metric.L2).clone(), data.dim()));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(Points data, Density density, int streams) {
    PeaksSteps.checkStreams(streams);
    return peaks(
        data.size(),
        density,
        () -> MatrixPairs.computed(workers, measurable(data, Metric.L2).clone(), data.dim()));
  }

  @Override
  public DensityPeaks densityPeaksMatrix(PairDistances data, Density density, int streams) {
    PeaksSteps.checkStreams(streams);
    return peaks(data.size(), density, () -> MatrixPairs.given(workers, data));
  }

  @Override
  public BlockSweeps sweepsTo(Points block) {
    return lifetime.use(() -> new CpuBlockSweeps(workers, lifetime, block));
  }

  @Override
  public PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given) {
    return new CheckedPermutationIndex(
        lifetime,
        data,
        plan.metric(),
        lifetime.use(() -> new CpuPermutation(workers, data, plan, given)));
  }

  @Override
  public PrefixWork prefixWork() {
    return new CpuPrefixWork(workers, lifetime);
  }

  @Override
  public ResidentKeys resident(KeyArray keys) {
    return lifetime.use(
        () -> new CpuKeys(workers, lifetime, HostKeys.copyOf(CpuKeys.arraysOf(workers, keys))));
  }

  @Override
  public void quicksort(KeyArray keys, Variant variant) {
    sort(keys, entries -> Quicksort.sort(workers, entries, variant));
  }

  @Override
  public void mergeSort(KeyArray keys) {
    sort(keys, entries -> MergeSort.sort(workers, entries));
  }

  @Override
  public void radixSort(KeyArray keys) {
    sort(keys, entries -> RadixSort.sort(workers, entries));
  }

  @Override
  public KeyIndex searchArray(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(
        lifetime, new CpuRunEngine(workers), Layout.ARRAY, type, insertion, order);
  }

  @Override
  public KeyIndex searchTree(KeyType type, Insertion insertion, QueryOrder order) {
    return new LeveledIndex<>(
        lifetime, new CpuRunEngine(workers), Layout.TREE, type, insertion, order);
  }

  @Override
  public Primitives primitives() {
    return new CpuPrimitives(workers, lifetime);
  }

  @Override
  public void close() {
    lifetime.close(workers::close);
  }

  private KnnIndex knnIndex(Points data, Metric metric, Function<Panels, PanelSearch> method) {
    return CheckedKnnIndex.build(
        lifetime, data, metric, () -> new CpuKnnEngine(workers, data, metric, method));
  }

  private SpatialIndex tree(
      Points data,
      Metric metric,
      Function<float[], Walkable> build,
      Function<Walkable, KnnEngine> knn) {
    return CheckedSpatialIndex.of(
        lifetime,
        data,
        metric,
        () -> {
          Walkable tree = build.apply(measurable(data, metric));
          return new CheckedSpatialIndex.Engines(knn.apply(tree), ranges(tree, data.dim()));
        });
  }

  private RangeEngine ranges(Walkable tree, int dim) {
    return new CpuRangeEngine(workers, tree.rows().count(), dim, new WalkMatcher(workers, tree));
  }

  private float[] measurable(Points data, Metric metric) {
    return Measurable.of(workers, data, metric, "data");
  }

  private DensityPeaks peaks(int size, Density density, Supplier<Pairs> pairs) {
    return new CheckedPeaks(lifetime, size, () -> new CpuPeaks(pairs.get(), density));
  }

  private void sort(KeyArray keys, Consumer<Entries> inPlace) {
    lifetime.run(() -> FloatKeys.sort(workers, CpuKeys.arraysOf(workers, keys), inPlace));
  }
}
