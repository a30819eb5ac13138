package dev.nearbench.gpu.internal;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.DeviceInfo;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.knn.FilterSearch;
import dev.nearbench.gpu.internal.knn.GpuKnnEngine;
import dev.nearbench.gpu.internal.knn.MergeSearch;
import dev.nearbench.gpu.internal.knn.ProductTile;
import dev.nearbench.gpu.internal.knn.RegisterProductTile;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.GpuPoints;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Every algorithm, on any {@link Device}. */
public final class GpuBackend implements Backend {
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
        () -> build(owner -> new GpuPoints(gpu, lifetime, DeviceRows.of(gpu, owner, points))));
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
  public void close() {
    lifetime.close(gpu::close);
  }

  private KnnIndex knnIndex(
      Points data, Metric metric, BiFunction<Buffers, DeviceRows, DeviceSearch> method) {
    return CheckedKnnIndex.build(
        lifetime,
        data,
        metric,
        () -> build(owner -> new GpuKnnEngine(gpu, owner, data, metric, method)));
  }

  private <T> T build(Function<Buffers, T> builder) {
    return gpu.exclusively(() -> new Buffers(gpu).build(builder));
  }
}
