package dev.nearbench.internal.permutation;

import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.internal.CheckedIndex;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.HostPoints;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.knn.KnnEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;

/** The contracts of {@link PermutationIndex} that are the same on every backend. */
public final class CheckedPermutationIndex extends CheckedIndex implements PermutationIndex {
  private static final int CANDIDATES_PER_NEIGHBOUR = 20;
  private static final int OBJECTS_PER_CANDIDATE = 100;

  private final PermutationEngine engine;
  private final OptionalInt chosen;
  private final KnnIndex searches = new CheckedKnnIndex(this, new Searches());

  /** Takes over an engine that was built while the backend was open. */
  public CheckedPermutationIndex(
      Lifetime backend, Points data, Metric metric, PermutationEngine engine) {
    super(backend, data.size(), data.dim(), metric, engine::release);
    this.engine = engine;
    chosen = OptionalInt.empty();
  }

  private CheckedPermutationIndex(CheckedPermutationIndex same, int candidates) {
    super(same);
    engine = same.engine;
    chosen = OptionalInt.of(candidates);
  }

  @Override
  public int candidates(int k) {
    long wanted =
        chosen.isPresent()
            ? chosen.getAsInt()
            : Math.max((long) CANDIDATES_PER_NEIGHBOUR * k, size() / OBJECTS_PER_CANDIDATE);
    return (int) Math.min(size(), Math.max(k, wanted));
  }

  @Override
  public PermutationIndex withCandidates(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("candidates is " + count + "; use 1 or more");
    }
    return new CheckedPermutationIndex(this, count);
  }

  @Override
  public Neighbors search(Points queries, int k) {
    return searches.search(queries, k);
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    return searches.searchResident(queries, k);
  }

  @Override
  public Neighbors selfJoin(int k) {
    return searches.selfJoin(k);
  }

  @Override
  public Permutations permutations() {
    return lifetime.use(engine::table);
  }

  @Override
  public void save(Path file) throws IOException {
    lifetime.use(() -> new IndexFile(onHeap(engine.data()), engine.table())).write(file);
  }

  private static Points onHeap(Points data) {
    return data instanceof HostPoints ? data : Points.of(data.toArray(), data.dim());
  }

  private final class Searches implements KnnEngine {
    @Override
    public LongPages search(Points queries, int k) {
      return engine.search(queries, k, candidates(k));
    }

    @Override
    public Held<LongPages> searchResident(Points queries, int k) {
      return engine.searchResident(queries, k, candidates(k));
    }

    @Override
    public LongPages searchSelf(int k) {
      return search(engine.data(), k);
    }

    @Override
    public void release() {
      engine.release();
    }
  }
}
