package dev.nearbench.internal.permutation;

import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The contracts of {@link PermutationIndex} that are the same on every backend. */
public final class CheckedPermutationIndex extends CheckedKnnIndex implements PermutationIndex {
  private static final int CANDIDATES_PER_NEIGHBOUR = 20;
  private static final int OBJECTS_PER_CANDIDATE = 100;

  private final PermutationEngine engine;
  private final IntUnaryOperator candidates;

  /** Makes the view with the default number of candidates. */
  public CheckedPermutationIndex(CheckedIndex index, IndexRecipe recipe, PermutationEngine engine) {
    this(
        index,
        recipe,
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
      PermutationEngine engine,
      IntUnaryOperator candidates) {
    super(index, recipe, engine.searching(candidates));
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
        this, recipe, engine, k -> Math.min(size(), Math.max(k, count)));
  }

  @Override
  public Permutations permutations() {
    return lifetime.use(engine::table);
  }

  @Override
  protected Map<String, int[]> savedArrays() {
    return engine.table().toArrays();
  }
}
