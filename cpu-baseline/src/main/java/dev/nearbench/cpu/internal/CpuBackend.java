package dev.nearbench.cpu.internal;

import dev.nearbench.Backend;
import dev.nearbench.DeviceInfo;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.cpu.internal.knn.CpuKnnEngine;
import dev.nearbench.cpu.internal.knn.FilterSearch;
import dev.nearbench.cpu.internal.knn.MergeSearch;
import dev.nearbench.cpu.internal.knn.PanelSearch;
import dev.nearbench.cpu.internal.knn.Panels;
import dev.nearbench.cpu.internal.points.CpuPoints;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import java.util.function.Function;

/** Every algorithm, in Java. */
final class CpuBackend implements Backend {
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
  public void close() {
    lifetime.close(workers::close);
  }

  private KnnIndex knnIndex(Points data, Metric metric, Function<Panels, PanelSearch> method) {
    return CheckedKnnIndex.build(
        lifetime, data, metric, () -> new CpuKnnEngine(workers, data, metric, method));
  }
}
