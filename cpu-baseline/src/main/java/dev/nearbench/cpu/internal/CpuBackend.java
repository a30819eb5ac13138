package dev.nearbench.cpu.internal;

import dev.nearbench.Backend;
import dev.nearbench.DeviceInfo;
import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.KeyType;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.QueryOrder;
import dev.nearbench.ResidentKeys;
import dev.nearbench.ResidentPoints;
import dev.nearbench.Variant;
import dev.nearbench.cpu.internal.dynamic.CpuRunEngine;
import dev.nearbench.cpu.internal.keys.CpuKeys;
import dev.nearbench.cpu.internal.keys.Entries;
import dev.nearbench.cpu.internal.knn.CpuKnnEngine;
import dev.nearbench.cpu.internal.knn.FilterSearch;
import dev.nearbench.cpu.internal.knn.MergeSearch;
import dev.nearbench.cpu.internal.knn.PanelSearch;
import dev.nearbench.cpu.internal.knn.Panels;
import dev.nearbench.cpu.internal.points.CpuPoints;
import dev.nearbench.cpu.internal.primitives.CpuPrimitives;
import dev.nearbench.cpu.internal.sort.FloatKeys;
import dev.nearbench.cpu.internal.sort.MergeSort;
import dev.nearbench.cpu.internal.sort.Quicksort;
import dev.nearbench.cpu.internal.sort.RadixSort;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.dynamic.Layout;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.primitives.Primitives;
import java.util.function.Consumer;
import java.util.function.Function;

/** Every algorithm, in Java. */
final class CpuBackend implements Backend, Primitives.Source {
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

  private void sort(KeyArray keys, Consumer<Entries> inPlace) {
    lifetime.run(() -> FloatKeys.sort(workers, CpuKeys.arraysOf(workers, keys), inPlace));
  }
}
