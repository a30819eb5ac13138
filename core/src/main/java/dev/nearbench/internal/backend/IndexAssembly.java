package dev.nearbench.internal.backend;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SpatialIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.devices.ChunkQueue;
import dev.nearbench.internal.devices.DeviceTeam;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.graph.GraphBuilder;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfBuilder;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.permutation.CheckedPermutationIndex;
import dev.nearbench.internal.permutation.HybridBuilder;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PermutationType;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.permutation.ReplicatedPermutation;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.CheckedRangeIndex;
import dev.nearbench.internal.search.CheckedSpatialIndex;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import dev.nearbench.internal.shards.DeviceGroup;
import dev.nearbench.internal.shards.ShardedIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Puts the layers of checks, filters, precision and shards around the engines of an index. */
final class IndexAssembly {
  private final Lifetime lifetime;
  private final List<Engines> devices;
  private final Float64Store float64;
  private final DeviceGroup group;

  /** Builds an engine on one device. */
  @FunctionalInterface
  interface OnDevice<E> {
    E build(Engines device, RowSource rows, Metric metric);
  }

  /** Takes the backend's lifetime. */
  IndexAssembly(Lifetime lifetime, List<Engines> devices) {
    this.lifetime = lifetime;
    this.devices = devices;
    Float64Store first = devices.get(0).float64();
    float64 = devices.size() == 1 ? first : new Float64Store(first.workers());
    group =
        new DeviceGroup(
            devices.stream()
                .map(each -> new DeviceGroup.Member(each.device(), each.memory(), each::bruteForce))
                .toList(),
            first.workers());
  }

  DeviceGroup group() {
    return group;
  }

  /** Copies rows to the device, in as many parts as it needs. Several devices share the heap. */
  RowSource store(RowSource rows) {
    if (rows.isFloat64()) {
      return float64.copy(rows);
    }
    if (devices.size() > 1) {
      return rows.size() == 0 ? HeapRows.copyOf(rows, 0, 0) : JoinedRows.copyOf(rows);
    }
    int maxRows = group.memory(0).maxRows(rows.dim());
    if (rows.size() <= maxRows) {
      return devices.get(0).store(rows);
    }
    int[] bounds = Sizes.evenBounds(0, rows.count(), maxRows);
    List<RowSource> parts = new ArrayList<>();
    try {
      for (int part = 0; part + 1 < bounds.length; part++) {
        parts.add(devices.get(0).store(rows.slice(bounds[part], bounds[part + 1] - bounds[part])));
      }
    } catch (RuntimeException e) {
      parts.forEach(RowSource::release);
      throw e;
    }
    return JoinedRows.of(parts);
  }

  PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given) {
    AtomicReference<PermutationEngine> built = new AtomicReference<>();
    IndexEngines.Builder whole =
        (rows, scored) -> {
          PermutationEngine engine = permutation(rows, plan.withMetric(scored), given);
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

  /** Several devices compute the prefixes together, and then each holds the whole index. */
  private PermutationEngine permutation(
      RowSource rows, PrefixPlan plan, Optional<PrefixTable> given) {
    if (devices.size() == 1) {
      return devices.get(0).permutation(rows, plan, given);
    }
    ChunkQueue queue = new ChunkQueue(0, rows.count(), ChunkQueue.DEFAULT_CHUNK);
    DeviceTeam<PrefixEngine> team =
        new DeviceTeam<>(
            devices.stream()
                .map(
                    each -> new DeviceTeam.Member<>(new Lifetime("device"), each.prefixes(), queue))
                .toList());
    Optional<PrefixTable> table =
        given.or(() -> Optional.of(HybridBuilder.build(team, plan, rows)));
    return ReplicatedPermutation.of(
        group, rows, (device, own) -> devices.get(device).permutation(own, plan, table));
  }

  KnnIndex knnIndex(IndexRecipe recipe, Points data, Metric metric, OnDevice<KnnEngine> builder) {
    SearchPlan plan = plan(recipe, data, metric, knnOnly(builder));
    FilterCache searchers = new FilterCache(build(data, plan::build));
    return new CheckedKnnIndex(
        indexState(data, metric, searchers::release),
        recipe,
        searchers,
        searchers.whole().engines().knn());
  }

  RadiusIndex radiusIndex(Points data, Metric metric) {
    Checks.refuse(Regions.unsupportedReason(metric));
    SearchPlan plan =
        new SearchPlan(
            float64,
            metric,
            sharded(
                (device, rows, scored) -> IndexEngines.of(device.bruteForceRadius(rows, scored))),
            true);
    FilterCache searchers = new FilterCache(build(data, plan::build));
    return new CheckedRangeIndex(indexState(data, metric, searchers::release), searchers);
  }

  SpatialIndex spatialIndex(
      IndexRecipe recipe, Points data, Metric metric, OnDevice<IndexEngines> builder) {
    FilterCache searchers =
        new FilterCache(build(data, plan(recipe, data, metric, builder)::build));
    return new CheckedSpatialIndex(indexState(data, metric, searchers::release), recipe, searchers);
  }

  IvfBuilder ivfBuilder(Points data, Metric metric) {
    return new IvfBuilder(
        lifetime,
        planWithExactParts(IvfType.recipe(), data, metric),
        group,
        device -> devices.get(device)::partitioner,
        device -> devices.get(device)::ivf);
  }

  GraphBuilder graphBuilder(Backend firstDevice, Points data, Metric metric) {
    return new GraphBuilder(
        firstDevice,
        lifetime,
        planWithExactParts(GraphType.recipe(), data, metric),
        group,
        device -> devices.get(device)::partitioner,
        device -> devices.get(device).graphs());
  }

  /** Parts of the rows are searched by brute force, since the index is of all of them. */
  private SearchPlan planWithExactParts(IndexRecipe recipe, Points data, Metric metric) {
    return plan(recipe, data, metric, knnOnly(Engines::bruteForce));
  }

  /** Checks that an index takes the data and the metric. */
  private SearchPlan plan(
      IndexRecipe recipe, Points data, Metric metric, OnDevice<IndexEngines> builder) {
    IndexType type = IndexCatalog.named(recipe.index());
    IndexCatalog.check(type, data.dim(), metric);
    return new SearchPlan(float64, metric, sharded(builder), type.exact());
  }

  private IndexEngines.Builder sharded(OnDevice<IndexEngines> builder) {
    return new ShardedIndex(
        group, device -> (rows, scored) -> builder.build(devices.get(device), rows, scored));
  }

  private static OnDevice<IndexEngines> knnOnly(OnDevice<KnnEngine> builder) {
    return (device, rows, scored) -> IndexEngines.of(builder.build(device, rows, scored));
  }

  /** Builds on the data's rows while the backend is open. */
  <E> E build(Points data, Function<RowSource, E> builder) {
    Checks.notEmpty(data.size());
    RowSource rows = SourcePoints.of(data).rowsOn(lifetime);
    return lifetime.use(() -> builder.apply(rows));
  }

  CheckedIndex indexState(Points data, Metric metric, Runnable release) {
    return new CheckedIndex(
        lifetime, data.size(), data.dim(), metric, SourcePoints.metadataOf(data), release);
  }
}
