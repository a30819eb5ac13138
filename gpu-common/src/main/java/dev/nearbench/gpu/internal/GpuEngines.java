package dev.nearbench.gpu.internal;

import dev.nearbench.BackendOptions;
import dev.nearbench.Density;
import dev.nearbench.DeviceInfo;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.Variant;
import dev.nearbench.gpu.internal.bruteforce.BruteForceSearch;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.dynamic.GpuRunEngine;
import dev.nearbench.gpu.internal.float64.GpuFloat64Store;
import dev.nearbench.gpu.internal.graph.GpuGraphs;
import dev.nearbench.gpu.internal.ivf.GpuIvf;
import dev.nearbench.gpu.internal.kdtree.BucketTree;
import dev.nearbench.gpu.internal.kdtree.MedianTree;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.keys.ResidentEntries;
import dev.nearbench.gpu.internal.kmeans.GpuPartitioner;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.FilterMatcher;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.RegisterProductTile;
import dev.nearbench.gpu.internal.knn.TensorTile;
import dev.nearbench.gpu.internal.peaks.DirectPairs;
import dev.nearbench.gpu.internal.peaks.GpuBlockEngine;
import dev.nearbench.gpu.internal.peaks.GpuPeaks;
import dev.nearbench.gpu.internal.peaks.MatrixPairs;
import dev.nearbench.gpu.internal.permutation.GpuPermutation;
import dev.nearbench.gpu.internal.permutation.GpuPrefixEngine;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.GpuRowMemory;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.points.ResidentRows;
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
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.backend.Engines;
import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.internal.dynamic.RunEngine;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.ivf.IvfEngine;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.primitives.Primitives;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shards.DeviceMemory;
import dev.nearbench.internal.shifted.Shifts;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Every algorithm, on any {@link Device}. */
public final class GpuEngines implements Engines {
  private final Gpu gpu;
  private final ProductTile productTile;
  private final Float64Store float64;

  /** Takes over the device. Without tensor cores, the portable tile is used. */
  public GpuEngines(Device device, BackendOptions options, Optional<TensorTile> tensorTile) {
    gpu = new Gpu(device, options);
    float64 = new GpuFloat64Store(gpu, new Workers(options.threads(), options.listener()));
    productTile =
        options.tensorCores() && tensorTile.isPresent()
            ? tensorTile.get()
            : new RegisterProductTile();
  }

  @Override
  public DeviceInfo device() {
    return gpu.info();
  }

  @Override
  public boolean computesInJava() {
    return false;
  }

  @Override
  public DeviceMemory memory() {
    return new GpuRowMemory(gpu, productTile.half());
  }

  @Override
  public Float64Store float64() {
    return float64;
  }

  @Override
  public RowSource store(RowSource rows) {
    return gpu.buildOwned(owner -> new ResidentRows(gpu, DeviceRows.of(gpu, owner, rows)));
  }

  @Override
  public KeySource store(KeySource keys) {
    // Sorting writes to resident keys, so those that are here already are copied, not shared.
    HostKeys host = keys instanceof HostKeys arrays ? arrays : HostKeys.copyOf(keys);
    return gpu.buildOwned(
        owner -> new ResidentEntries(gpu, owner, DeviceEntries.of(gpu, owner, host)));
  }

  @Override
  public KnnEngine bruteForce(RowSource data, Metric metric) {
    boolean streamed = data instanceof ResidentRows resident && resident.streamed();
    return build(
        data,
        metric,
        (owner, rows) -> {
          BruteForceSearch search = new BruteForceSearch(gpu, owner, rows, metric, productTile);
          return knn(owner, rows, metric, streamed ? search.fittedOnDemand() : search.fitted());
        });
  }

  @Override
  public KnnEngine bruteForceMerge(RowSource data, Metric metric) {
    return build(
        data,
        metric,
        (owner, rows) -> knn(owner, rows, metric, new MergeSearch(gpu, rows, metric, gpu::phase)));
  }

  @Override
  public RangeEngine bruteForceRadius(RowSource data, Metric metric) {
    return build(
        data,
        metric,
        (owner, rows) ->
            new GpuRangeEngine(
                gpu, owner, rows, FilterMatcher.method(gpu, owner, rows, metric, productTile)));
  }

  @Override
  public IndexEngines kdTree(RowSource data, Metric metric, Variant variant) {
    return build(
        data,
        metric,
        (owner, rows) -> {
          DeviceIndex tree =
              variant == Variant.TUNED
                  ? BucketTree.build(gpu, owner, rows).index()
                  : MedianTree.build(gpu, owner, rows);
          return IndexEngines.of(
              knn(owner, rows, metric, walk(tree, metric)), ranges(owner, rows, tree));
        });
  }

  @Override
  public IndexEngines rTree(RowSource data, Metric metric, Tiling tiling, Variant variant) {
    return build(
        data,
        metric,
        (owner, rows) -> {
          DeviceIndex tree =
              RTree.build(
                  gpu,
                  owner,
                  rows,
                  tiling,
                  variant == Variant.TUNED ? Optional.of(BucketTree::orderRows) : Optional.empty());
          DeviceSearch join =
              variant == Variant.TUNED ? walk(tree, metric) : new ExtensionJoin(gpu, tree, metric);
          return IndexEngines.of(knn(owner, rows, metric, join), ranges(owner, rows, tree));
        });
  }

  @Override
  public RangeEngine rTreeOfBoxes(RowSource corners, Tiling tiling) {
    return gpu.buildOwned(
        owner -> {
          DeviceRows rows =
              PointPreparation.boxes(gpu, DeviceRows.of(gpu, owner, corners), false, 0);
          return ranges(owner, rows, RTree.build(gpu, owner, rows, tiling, Optional.empty()));
        });
  }

  @Override
  public KnnEngine shiftedSort(RowSource data, Metric metric, Shifts shifts) {
    return build(
        data,
        metric,
        (owner, rows) ->
            knn(owner, rows, metric, walk(ShiftedOrders.build(gpu, owner, rows, shifts), metric)));
  }

  @Override
  public PermutationEngine permutation(
      RowSource data, PrefixPlan plan, Optional<PrefixTable> given) {
    return gpu.buildOwned(owner -> new GpuPermutation(gpu, owner, data, plan, given));
  }

  @Override
  public GpuPartitioner partitioner(RowSource data, Metric metric) {
    return build(
        data,
        metric,
        (owner, rows) -> new GpuPartitioner(gpu, owner, rows, metric, this::indexOfCentres));
  }

  @Override
  public IvfEngine ivf(RowSource data, Metric metric, IvfEngine.Lists lists) {
    return gpu.buildOwned(
        owner -> {
          try (GpuPartitioner partitioner = partitioner(data, metric)) {
            return new GpuIvf(gpu, owner, productTile, metric, data, partitioner, lists);
          }
        });
  }

  @Override
  public GraphEngine.Factory graphs() {
    // Every card whose tensor cores are used has dp4a too.
    return new GpuGraphs(gpu, productTile.half());
  }

  @Override
  public PrefixEngine prefixes() {
    return new GpuPrefixEngine(gpu);
  }

  @Override
  public PeaksEngine densityPeaks(RowSource data, Density density) {
    return build(
        data,
        Metric.L2,
        (owner, rows) ->
            new GpuPeaks(
                gpu,
                owner,
                DirectPairs.of(gpu, owner, rows),
                density,
                !(data instanceof ResidentRows)));
  }

  @Override
  public PeaksEngine densityPeaksMatrix(RowSource data, Density density, int streams) {
    return build(
        data,
        Metric.L2,
        (owner, rows) ->
            new GpuPeaks(
                gpu,
                owner,
                MatrixPairs.computed(gpu, rows, streams),
                density,
                !(data instanceof ResidentRows)));
  }

  @Override
  public PeaksEngine densityPeaksMatrix(PairDistances data, Density density, int streams) {
    return gpu.buildOwned(
        owner -> new GpuPeaks(gpu, owner, MatrixPairs.given(gpu, data, streams), density, true));
  }

  @Override
  public BlockEngine blockPasses(RowSource block) {
    return build(
        block,
        Metric.L2,
        (owner, rows) -> new GpuBlockEngine(gpu, owner, DirectPairs.of(gpu, owner, rows)));
  }

  @Override
  public void quicksort(KeySource keys, Variant variant) {
    sort(keys, entries -> Quicksort.sort(gpu, entries, variant));
  }

  @Override
  public void mergeSort(KeySource keys) {
    sort(keys, entries -> MergeSort.sort(gpu, entries, entries));
  }

  @Override
  public void radixSort(KeySource keys) {
    sort(keys, entries -> RadixSort.sort(gpu, entries, entries));
  }

  @Override
  public RunEngine<?> runs() {
    return new GpuRunEngine(gpu);
  }

  @Override
  public Primitives primitives() {
    return new GpuPrimitives(gpu);
  }

  @Override
  public Optional<Gauges> gauges() {
    return Optional.of(new GpuGauges(gpu, productTile.probe()));
  }

  @Override
  public void close() {
    float64.workers().close();
    gpu.close();
  }

  /**
   * Builds an engine over prepared data. The builder gets the owner of all the engine's buffers.
   */
  private <E> E build(RowSource data, Metric metric, BiFunction<Buffers, DeviceRows, E> builder) {
    return gpu.buildOwned(
        owner -> builder.apply(owner, PointPreparation.data(gpu, owner, data, metric)));
  }

  private KnnEngine knn(Buffers owner, DeviceRows rows, Metric metric, DeviceSearch method) {
    return new GpuKnnEngine(gpu, owner, new ResidentRows(gpu, rows), metric, method);
  }

  private DeviceSearch indexOfCentres(Buffers owner, DeviceRows centres) {
    return Partitioner.suitsTree(centres.count(), centres.dim())
        ? walk(BucketTree.build(gpu, owner, centres).index(), Metric.L2)
        : new BruteForceSearch(gpu, owner, centres, Metric.L2, productTile);
  }

  private RangeEngine ranges(Buffers owner, DeviceRows rows, DeviceIndex tree) {
    return new GpuRangeEngine(gpu, owner, rows, tree.ranges(gpu));
  }

  private DeviceSearch walk(DeviceIndex index, Metric metric) {
    return index.nearest(gpu, metric, BucketTree::orderRows);
  }

  private void sort(KeySource keys, Consumer<DeviceEntries> inPlace) {
    gpu.withScratch(
        scratch -> {
          DeviceEntries entries = DeviceEntries.of(gpu, scratch, keys);
          inPlace.accept(entries);
          if (keys instanceof HostKeys host) {
            entries.download(gpu, host);
          }
        });
  }
}
