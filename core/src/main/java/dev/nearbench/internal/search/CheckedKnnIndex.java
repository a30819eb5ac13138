package dev.nearbench.internal.search;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** The contracts of {@link KnnIndex} that are the same for every algorithm and backend. */
public class CheckedKnnIndex extends CheckedIndex implements KnnIndex {
  protected final IndexRecipe recipe;
  private final FilterCache searchers;
  private final KnnEngine view;

  /**
   * Makes an index, or another view of one.
   *
   * @param view the searcher's kNN engine, or a view of it with other search parameters
   */
  public CheckedKnnIndex(
      CheckedIndex index, IndexRecipe recipe, FilterCache searchers, KnnEngine view) {
    super(index);
    this.recipe = recipe;
    this.searchers = searchers;
    this.view = view;
  }

  @Override
  public Neighbors search(Points queries, int k, SearchOptions options) {
    check(queries, k);
    return withQueries(queries, rows -> nearest(rows, k, options, false));
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    check(queries, k);
    return withQueries(
            queries,
            rows ->
                searchers
                    .whole()
                    .nearest(viewFor(k, OptionalInt.empty()).orElseThrow(), rows, k, true))
        .asResident(backend);
  }

  @Override
  public Neighbors selfJoin(int k, SearchOptions options) {
    int size = size();
    if (k < 1 || k >= size) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size + "; a self-join takes k from 1 to n - 1");
    }
    checkResultSize(size, k + 1);
    return lifetime.use(() -> nearest(searchers.whole().rows(), k, options, true));
  }

  @Override
  public SearchOptions calibrate(Points sampleQueries, int k, double recall) {
    Calibration.check(sampleQueries, recall);
    check(sampleQueries, k);
    return searchers.whole().isExact()
        ? SearchOptions.defaults()
        : Calibration.ofQueries(this, sampleQueries, k).optionsFor(recall);
  }

  @Override
  public void save(Path file) throws IOException {
    try {
      lifetime.run(
          () -> {
            try {
              new IndexFile(
                      recipe, metric(), metadata, searchers.whole().savedRows(), savedArrays())
                  .write(file);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /**
   * Returns the engine that searches for k neighbours with an effort, or none if brute force is to
   * do so. There is one where no effort is given.
   */
  protected Optional<KnnEngine> viewFor(int k, OptionalInt effort) {
    return searchers.whole().isExact() || effort.orElse(0) < Integer.MAX_VALUE
        ? Optional.of(view)
        : Optional.empty();
  }

  /** Returns the parts of the index that are quicker to read from its file than to build again. */
  protected Map<String, int[]> savedArrays() {
    return Map.of();
  }

  private Neighbors nearest(RowSource queries, int k, SearchOptions options, boolean selfJoin) {
    int listed = selfJoin ? k + 1 : k;
    Optional<BitSet> filter = FilterCache.filterOf(options, size());
    if (filter.isEmpty()) {
      Optional<KnnEngine> engine = viewFor(k, options.effort());
      if (engine.isPresent()) {
        Neighbors found =
            searchers.whole().nearest(engine.get(), queries, listed, false).readOnce();
        return selfJoin ? new NeighborsView(found, id -> id, true) : found;
      }
      BitSet all = new BitSet();
      all.set(0, size());
      filter = Optional.of(all);
    }
    checkAllowed(k, filter.get().cardinality(), selfJoin);
    return searchers.search(
        filter.get(),
        (part, ids) ->
            new NeighborsView(
                part.nearest(part.engines().knn(), queries, listed, false).readOnce(),
                row -> ids[row],
                selfJoin));
  }

  /** Refuses a k that the allowed points cannot fill. */
  public static void checkAllowed(int k, int allowed, boolean selfJoin) {
    if (k > (selfJoin ? allowed - 1 : allowed)) {
      throw new IllegalArgumentException(
          "k is "
              + k
              + " but the number of allowed points is "
              + allowed
              + (selfJoin ? ", and none is its own neighbour" : "")
              + "; allow more, or use a smaller k");
    }
  }

  private void check(Points queries, int k) {
    checkDim("queries", queries.dim());
    checkK(k);
    checkResultSize(queries.size(), k);
  }

  protected final void checkK(int k) {
    if (k < 1 || k > size()) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size() + "; use k from 1 to n");
    }
  }

  /** Refuses a result of more neighbours than an array holds. */
  public static void checkResultSize(int queries, int k) {
    if ((long) queries * k > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          queries
              + " queries with "
              + k
              + " neighbours each do not fit one result; search at most "
              + Checks.MAX_ARRAY / k
              + " queries at a time, or use a smaller k");
    }
  }
}
