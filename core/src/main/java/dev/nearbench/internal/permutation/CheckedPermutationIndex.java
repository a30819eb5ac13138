package dev.nearbench.internal.permutation;

import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.FilterCache;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;

/** The contracts of {@link PermutationIndex} that are the same on every backend. */
public final class CheckedPermutationIndex extends CheckedKnnIndex implements PermutationIndex {
  private static final int CANDIDATES_PER_NEIGHBOUR = 20;
  private static final int OBJECTS_PER_CANDIDATE = 100;

  private final FilterCache searchers;
  private final PermutationEngine engine;
  private final IntUnaryOperator candidates;

  /** Makes the view with the default number of candidates. */
  public CheckedPermutationIndex(
      CheckedIndex index, IndexRecipe recipe, FilterCache searchers, PermutationEngine engine) {
    this(
        index,
        recipe,
        searchers,
        engine,
        k ->
            Sizes.clamp(
                (long) CANDIDATES_PER_NEIGHBOUR * k,
                index.size() / OBJECTS_PER_CANDIDATE,
                index.size()));
  }

  private CheckedPermutationIndex(
      CheckedIndex index,
      IndexRecipe recipe,
      FilterCache searchers,
      PermutationEngine engine,
      IntUnaryOperator candidates) {
    super(index, recipe, searchers, engine.searching(candidates));
    this.searchers = searchers;
    this.engine = engine;
    this.candidates = candidates;
  }

  @Override
  public int candidates(int k) {
    return candidates.applyAsInt(k);
  }

  @Override
  public PermutationIndex withCandidates(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("candidates is " + count + "; use 1 or more");
    }
    return new CheckedPermutationIndex(
        this, recipe, searchers, engine, k -> Math.min(size(), Math.max(k, count)));
  }

  @Override
  public Permutations permutations() {
    return lifetime.use(engine::table).withMetric(metric());
  }

  @Override
  protected Optional<KnnEngine> viewFor(int k, OptionalInt effort) {
    if (effort.isEmpty()) {
      return super.viewFor(k, effort);
    }
    return Optional.of(effort.getAsInt())
        .filter(count -> count < size())
        .map(count -> engine.searching(listed -> Math.max(listed, count)));
  }

  @Override
  protected Map<String, int[]> savedArrays() {
    return engine.table().toArrays();
  }
}
