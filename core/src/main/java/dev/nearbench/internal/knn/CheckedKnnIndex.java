package dev.nearbench.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.internal.CheckedIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import java.util.function.Supplier;

/** The contracts of {@link KnnIndex} that are the same for every algorithm and backend. */
public final class CheckedKnnIndex extends CheckedIndex implements KnnIndex {
  private final KnnEngine engine;

  private CheckedKnnIndex(Lifetime backend, Points data, Metric metric, KnnEngine engine) {
    super(backend, data.size(), data.dim(), metric, engine::release);
    this.engine = engine;
  }

  /** Adds kNN search to an index that answers other queries. */
  public CheckedKnnIndex(CheckedIndex index, KnnEngine engine) {
    super(index);
    this.engine = engine;
  }

  /** Checks the data's shape, then builds the engine while the backend is open. */
  public static KnnIndex build(
      Lifetime backend, Points data, Metric metric, Supplier<KnnEngine> builder) {
    Checks.data(data);
    return new CheckedKnnIndex(backend, data, metric, backend.use(builder));
  }

  @Override
  public Neighbors search(Points queries, int k) {
    check(queries, k);
    return new KeyedNeighbors(lifetime.use(() -> engine.search(queries, k)), k, metric());
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    check(queries, k);
    return lifetime
        .use(() -> engine.searchResident(queries, k))
        .<Neighbors>map(keys -> new KeyedNeighbors(keys, k, metric()))
        .within(backend);
  }

  @Override
  public Neighbors selfJoin(int k) {
    int size = size();
    if (k < 1 || k >= size) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + size + "; a self-join takes k from 1 to n - 1");
    }
    checkResultSize(size, k + 1);
    return KeyedNeighbors.withoutOwnIds(lifetime.use(() -> engine.searchSelf(k + 1)), k, metric());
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
