package dev.nearbench.internal.ivf;

import dev.nearbench.Points;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.knn.HeldOutPoints;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.FilterCache;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** An inverted file of fixed points, with the contracts that are the same on every backend. */
final class IvfLists extends CheckedKnnIndex {

  private final FilterCache searchers;
  private final IvfEngine engine;
  private final double[] centres;
  private final int lists;
  private final DefaultEfforts defaultProbes;
  private final OptionalInt probes;

  IvfLists(CheckedIndex index, FilterCache searchers, IvfEngine engine, IvfLayout layout) {
    this(index, searchers, engine, layout.centres(), layout.defaultProbes(), OptionalInt.empty());
  }

  private IvfLists(
      CheckedIndex index,
      FilterCache searchers,
      IvfEngine engine,
      double[] centres,
      DefaultEfforts defaultProbes,
      OptionalInt probes) {
    super(index, IvfType.recipe(), searchers, searchers.whole().engines().knn());
    this.searchers = searchers;
    this.engine = engine;
    this.centres = centres;
    this.defaultProbes = defaultProbes;
    this.probes = probes;
    lists = centres.length / searchers.whole().engines().rows().dim();
  }

  /** Returns a view that probes so many lists or, if none is given, as calibration says. */
  IvfLists withProbes(OptionalInt count) {
    return new IvfLists(this, searchers, engine, centres, defaultProbes, count);
  }

  int lists() {
    return lists;
  }

  int probes(int k) {
    checkK(k);
    return Math.min(
        lists,
        probes.orElseGet(
            () -> defaultProbes.of(k, () -> holdOut(k), sample -> measure(sample, k))));
  }

  private HeldOutPoints holdOut(int k) {
    return lifetime.use(
        () ->
            HeldOutPoints.of(
                savedRows(),
                metric(),
                k,
                (rows, depth) ->
                    search(new SourcePoints(rows, RowMetadata.NONE), depth, Calibration.EXACT)));
  }

  private Calibration measure(HeldOutPoints sample, int k) {
    Points queries = new SourcePoints(sample.queries(), RowMetadata.NONE);
    return Calibration.ofHeldOut(
        this, sample, k, options -> search(queries, k + sample.maxTwins(), options));
  }

  /** Returns the centres, for reading only. */
  double[] centres() {
    return centres;
  }

  int[] listsOfPoints() {
    return lifetime.use(engine::lists);
  }

  RowMetadata metadata() {
    return metadata;
  }

  RowSource savedRows() {
    return lifetime.use(searchers.whole()::savedRows);
  }

  @Override
  protected Optional<KnnEngine> viewFor(int k, OptionalInt effort) {
    return Optional.of(engine.probing(Math.min(lists, effort.orElseGet(() -> probes(k)))));
  }

  @Override
  protected Map<String, int[]> savedArrays() {
    return new IvfLayout(centres, engine.lists(), defaultProbes).toArrays();
  }
}
