package dev.nearbench.internal.ivf;

import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.FilterCache;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** An inverted file of fixed points, with the contracts that are the same on every backend. */
final class IvfLists extends CheckedKnnIndex {
  private static final long CALIBRATION_SEED = 1;

  private final FilterCache searchers;
  private final IvfEngine engine;
  private final double[] centres;
  private final int lists;
  private final Map<Integer, Integer> defaultProbes;
  private final OptionalInt probes;

  IvfLists(CheckedIndex index, FilterCache searchers, IvfEngine engine, IvfLayout layout) {
    this(
        index,
        searchers,
        engine,
        layout.centres(),
        new ConcurrentHashMap<>(layout.defaultProbes()),
        OptionalInt.empty());
  }

  private IvfLists(
      CheckedIndex index,
      FilterCache searchers,
      IvfEngine engine,
      double[] centres,
      Map<Integer, Integer> defaultProbes,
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
    if (k < 1 || k > size()) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size() + "; use k from 1 to n");
    }
    return Math.min(
        lists, probes.orElseGet(() -> defaultProbes.computeIfAbsent(k, this::calibrated)));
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

  /**
   * The data's own points stand in for queries, so that no answer depends on the batch that came
   * first.
   */
  private int calibrated(int k) {
    if (k == size()) {
      return lists;
    }
    int[] sample =
        Seeds.sample(CALIBRATION_SEED, 2, size(), Math.min(size(), Calibration.sampleSize(k)));
    return lifetime.use(
        () ->
            Calibration.ofData(this, savedRows(), sample, k)
                .optionsFor(Calibration.DEFAULT_RECALL)
                .effort()
                .orElseThrow());
  }
}
