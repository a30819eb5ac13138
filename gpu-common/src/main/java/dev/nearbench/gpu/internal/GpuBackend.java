package dev.nearbench.gpu.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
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
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.dynamic.GpuRunEngine;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.keys.GpuKeys;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.FilterSearch;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.RegisterProductTile;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.GpuPoints;
import dev.nearbench.gpu.internal.primitives.GpuPrimitives;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.MergeSort;
import dev.nearbench.gpu.internal.sort.Quicksort;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.HostKeys;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.dynamic.Layout;
import dev.nearbench.internal.dynamic.LeveledIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.primitives.Primitives;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Every algorithm, on any {@link Device}. */
public final class GpuBackend implements Backend, Primitives.Source {
  private final Lifetime lifetime = new Lifetime("backend");
  private final String name;
  private final Gpu gpu;
  private final ProductTile productTile;

  /** Takes over the device. Without a tile of the device's own, the portable one is used. */
  public GpuBackend(
      String name, Device device, BackendOptions options, Optional<ProductTile> ownTile) {
    this.name = name;
    gpu = new Gpu(device, options);
    productTile = ownTile.orElseGet(RegisterProductTile::new);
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
  public void close() {
    lifetime.close(gpu::close);
  }

  private KnnIndex knnIndex(
      Points data, Metric metric, BiFunction<Buffers, DeviceRows, DeviceSearch> method) {
    return CheckedKnnIndex.build(
        lifetime,
        data,
        metric,
        () -> gpu.keeping(owner -> new GpuKnnEngine(gpu, owner, data, metric, method)));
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
