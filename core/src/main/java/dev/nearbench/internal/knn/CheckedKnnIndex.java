package dev.nearbench.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** The contracts of {@link KnnIndex} that are the same for every algorithm and backend. */
public class CheckedKnnIndex extends CheckedIndex implements KnnIndex {
  protected final IndexRecipe recipe;
  private final KnnEngine engine;

  public CheckedKnnIndex(CheckedIndex index, IndexRecipe recipe, KnnEngine engine) {
    super(index);
    this.recipe = recipe;
    this.engine = engine;
  }

  @Override
  public Neighbors search(Points queries, int k) {
    check(queries, k);
    return new ScoredNeighbors(withQueries(queries, rows -> engine.search(rows, k)), k, metric());
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    check(queries, k);
    return withQueries(queries, rows -> engine.searchResident(rows, k))
        .<Neighbors>map(keys -> new ScoredNeighbors(keys, k, metric()))
        .asResident(backend);
  }

  @Override
  public Neighbors selfJoin(int k) {
    int size = size();
    if (k < 1 || k >= size) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size + "; a self-join takes k from 1 to n - 1");
    }
    checkResultSize(size, k + 1);
    return ScoredNeighbors.withoutOwnIds(
        lifetime.use(() -> engine.search(engine.rows(), k + 1)), k, metric());
  }

  @Override
  public void save(Path file) throws IOException {
    try {
      lifetime.run(
          () -> {
            try {
              new IndexFile(recipe, metric(), metadata, engine.rows(), savedArrays()).write(file);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /** Returns the parts of the index that are quicker to read from its file than to build again. */
  protected Map<String, int[]> savedArrays() {
    return Map.of();
  }

  private void check(Points queries, int k) {
    checkDim("queries", queries.dim());
    if (k < 1 || k > size()) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size() + "; use k from 1 to n");
    }
    checkResultSize(queries.size(), k);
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
