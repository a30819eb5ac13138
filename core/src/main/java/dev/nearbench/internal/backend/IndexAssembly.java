package dev.nearbench.internal.backend;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.graph.GraphBuilder;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfBuilder;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.permutation.CheckedPermutationIndex;
import dev.nearbench.internal.permutation.PermutationEngine;
import dev.nearbench.internal.permutation.PermutationType;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.CheckedSpatialIndex;
import dev.nearbench.internal.search.FilterCache;
import dev.nearbench.internal.search.SearchPlan;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Puts the layers of checks, filters and precision around the engines of an index.
 *
 * @param lifetime the backend's
 */
record IndexAssembly(Lifetime lifetime, Engines engines) {
  PermutationIndex permutation(Points data, PrefixPlan plan, Optional<PrefixTable> given) {
    AtomicReference<PermutationEngine> built = new AtomicReference<>();
    IndexEngines.Builder whole =
        (rows, scored) -> {
          PermutationEngine engine = engines.permutation(rows, plan.withMetric(scored), given);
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

  KnnIndex knnIndex(
      IndexRecipe recipe,
      Points data,
      Metric metric,
      BiFunction<RowSource, Metric, KnnEngine> builder) {
    SearchPlan plan =
        plan(recipe, data, metric, (rows, scored) -> IndexEngines.of(builder.apply(rows, scored)));
    FilterCache searchers = new FilterCache(build(data, plan::build));
    return new CheckedKnnIndex(
        indexState(data, metric, searchers::release),
        recipe,
        searchers,
        searchers.whole().engines().knn());
  }

  SpatialIndex spatialIndex(
      IndexRecipe recipe, Points data, Metric metric, IndexEngines.Builder builder) {
    FilterCache searchers =
        new FilterCache(build(data, plan(recipe, data, metric, builder)::build));
    return new CheckedSpatialIndex(indexState(data, metric, searchers::release), recipe, searchers);
  }

  IvfBuilder ivfBuilder(Points data, Metric metric) {
    return new IvfBuilder(
        lifetime,
        planWithExactParts(IvfType.recipe(), data, metric),
        engines::partitioner,
        engines::ivf);
  }

  GraphBuilder graphBuilder(Backend backend, Points data, Metric metric) {
    return new GraphBuilder(
        backend,
        lifetime,
        planWithExactParts(GraphType.recipe(), data, metric),
        engines::partitioner,
        engines.graphs());
  }

  /** Parts of the rows are searched by brute force, since the index is of all of them. */
  private SearchPlan planWithExactParts(IndexRecipe recipe, Points data, Metric metric) {
    return plan(
        recipe, data, metric, (rows, scored) -> IndexEngines.of(engines.bruteForce(rows, scored)));
  }

  /** Checks that an index takes the data and the metric. */
  private SearchPlan plan(
      IndexRecipe recipe, Points data, Metric metric, IndexEngines.Builder builder) {
    IndexType type = IndexCatalog.named(recipe.index());
    IndexCatalog.check(type, data.dim(), metric);
    return new SearchPlan(engines.float64(), metric, builder, type.exact());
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
