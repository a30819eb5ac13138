package dev.nearbench.cpu.internal;

import dev.nearbench.Density;
import dev.nearbench.DeviceInfo;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.Variant;
import dev.nearbench.cpu.internal.dynamic.CpuRunEngine;
import dev.nearbench.cpu.internal.graph.CpuGraphs;
import dev.nearbench.cpu.internal.ivf.CpuIvf;
import dev.nearbench.cpu.internal.kdtree.BucketTree;
import dev.nearbench.cpu.internal.kdtree.MedianTree;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.kmeans.CpuPartitioner;
import dev.nearbench.cpu.internal.knn.CpuKnnEngine;
import dev.nearbench.cpu.internal.knn.FilterSearch;
import dev.nearbench.cpu.internal.knn.MergeSearch;
import dev.nearbench.cpu.internal.knn.TileMatcher;
import dev.nearbench.cpu.internal.peaks.CpuBlockEngine;
import dev.nearbench.cpu.internal.peaks.CpuPeaks;
import dev.nearbench.cpu.internal.peaks.DirectPairs;
import dev.nearbench.cpu.internal.peaks.MatrixPairs;
import dev.nearbench.cpu.internal.permutation.CpuPermutation;
import dev.nearbench.cpu.internal.permutation.CpuPrefixEngine;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.CpuPrimitives;
import dev.nearbench.cpu.internal.range.CpuRangeEngine;
import dev.nearbench.cpu.internal.rtree.RTree;
import dev.nearbench.cpu.internal.shifted.ShiftedOrders;
import dev.nearbench.cpu.internal.sort.FloatKeys;
import dev.nearbench.cpu.internal.sort.MergeSort;
import dev.nearbench.cpu.internal.sort.Quicksort;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.cpu.internal.spatial.ExtensionJoin;
import dev.nearbench.cpu.internal.spatial.Walk;
import dev.nearbench.cpu.internal.spatial.WalkMatcher;
import dev.nearbench.cpu.internal.spatial.WalkSearch;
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
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rtree.Tiling;
import dev.nearbench.internal.shards.DeviceMemory;
import dev.nearbench.internal.shifted.Shifts;
import java.util.Optional;
import java.util.function.Consumer;

/** The Java implementation of every algorithm, run on one set of {@link Workers}. */
record CpuEngines(DeviceInfo device, Workers workers, DeviceMemory memory) implements Engines {
  @Override
  public boolean computesInJava() {
    return true;
  }

  @Override
  public Float64Store float64() {
    return new Float64Store(workers);
  }

  @Override
  public RowSource store(RowSource rows) {
    return HeapRows.copyOf(rows, 0, rows.count());
  }

  @Override
  public KeySource store(KeySource keys) {
    return HostKeys.copyOf(keys);
  }

  @Override
  public KnnEngine bruteForce(RowSource data, Metric metric) {
    return new CpuKnnEngine(
        workers, data, metric, panels -> new FilterSearch(workers, panels, metric));
  }

  @Override
  public KnnEngine bruteForceMerge(RowSource data, Metric metric) {
    return new CpuKnnEngine(
        workers, data, metric, panels -> new MergeSearch(workers, panels, metric));
  }

  @Override
  public RangeEngine bruteForceRadius(RowSource data, Metric metric) {
    return new CpuRangeEngine(
        workers,
        data.count(),
        data.dim(),
        new TileMatcher(workers, prepare(data, metric), data.dim()));
  }

  @Override
  public IndexEngines kdTree(RowSource data, Metric metric, Variant variant) {
    float[] rows = prepare(data, metric);
    Walk.Index tree =
        variant == Variant.TUNED
            ? BucketTree.build(workers, rows, data.dim())
            : new MedianTree(workers, rows, data.dim());
    return IndexEngines.of(new WalkSearch(workers, tree, metric), ranges(tree, data.dim()));
  }

  @Override
  public IndexEngines rTree(RowSource data, Metric metric, Tiling tiling, Variant variant) {
    Walk.Index tree =
        RTree.build(workers, prepare(data, metric), data.dim(), tiling, variant == Variant.TUNED);
    return IndexEngines.of(
        variant == Variant.TUNED
            ? new WalkSearch(workers, tree, metric)
            : new ExtensionJoin(workers, tree, metric),
        ranges(tree, data.dim()));
  }

  @Override
  public RangeEngine rTreeOfBoxes(RowSource corners, Tiling tiling) {
    float[] boxes = PointPreparation.boxes(workers, corners, false);
    return ranges(RTree.build(workers, boxes, corners.dim(), tiling, false), tiling.dim());
  }

  @Override
  public KnnEngine shiftedSort(RowSource data, Metric metric, Shifts shifts) {
    return new WalkSearch(
        workers, new ShiftedOrders(workers, prepare(data, metric), shifts), metric);
  }

  @Override
  public PermutationEngine permutation(
      RowSource data, PrefixPlan plan, Optional<PrefixTable> given) {
    return new CpuPermutation(workers, data, plan, given);
  }

  @Override
  public Partitioner partitioner(RowSource rows, Metric metric) {
    return new CpuPartitioner(
        workers,
        rows,
        metric,
        centres ->
            Partitioner.suitsTree(centres.count(), centres.dim())
                ? kdTree(centres, Metric.L2, Variant.TUNED).knn()
                : bruteForce(centres, Metric.L2));
  }

  @Override
  public IvfEngine ivf(RowSource data, Metric metric, IvfEngine.Lists lists) {
    try (Partitioner rows = partitioner(data, metric)) {
      if (lists.ofRows().isEmpty()) {
        rows.assign(lists.centres());
      }
      return new CpuIvf(
          workers,
          rows.rows(),
          metric,
          bruteForce(new HeapRows(lists.centres(), data.dim(), true), metric),
          lists.ofRows().orElseGet(rows::labels),
          lists.wholeStarts());
    }
  }

  @Override
  public GraphEngine.Factory graphs() {
    return new CpuGraphs(workers);
  }

  @Override
  public PrefixEngine prefixes() {
    return new CpuPrefixEngine(workers);
  }

  @Override
  public PeaksEngine densityPeaks(RowSource data, Density density) {
    return new CpuPeaks(
        DirectPairs.of(workers, prepare(data, Metric.L2).clone(), data.dim()), density);
  }

  @Override
  public PeaksEngine densityPeaksMatrix(RowSource data, Density density, int streams) {
    return new CpuPeaks(
        MatrixPairs.computed(workers, prepare(data, Metric.L2).clone(), data.dim()), density);
  }

  @Override
  public PeaksEngine densityPeaksMatrix(PairDistances data, Density density, int streams) {
    return new CpuPeaks(MatrixPairs.given(workers, data), density);
  }

  @Override
  public BlockEngine blockPasses(RowSource block) {
    return new CpuBlockEngine(workers, block);
  }

  @Override
  public void quicksort(KeySource keys, Variant variant) {
    sort(keys, entries -> Quicksort.sort(workers, entries, variant));
  }

  @Override
  public void mergeSort(KeySource keys) {
    sort(keys, entries -> MergeSort.sort(workers, entries));
  }

  @Override
  public void radixSort(KeySource keys) {
    sort(keys, entries -> RadixSort.sort(workers, entries));
  }

  @Override
  public RunEngine<?> runs() {
    return new CpuRunEngine(workers);
  }

  @Override
  public Primitives primitives() {
    return new CpuPrimitives(workers);
  }

  @Override
  public Optional<Gauges> gauges() {
    return Optional.empty();
  }

  @Override
  public void close() {
    workers.close();
  }

  private RangeEngine ranges(Walk.Index tree, int dim) {
    return new CpuRangeEngine(workers, tree.rows().count(), dim, new WalkMatcher(workers, tree));
  }

  private float[] prepare(RowSource data, Metric metric) {
    return PointPreparation.of(workers, data, metric, "data");
  }

  private void sort(KeySource keys, Consumer<Entries> inPlace) {
    FloatKeys.sort(workers, HostKeys.from(keys), inPlace);
  }
}
