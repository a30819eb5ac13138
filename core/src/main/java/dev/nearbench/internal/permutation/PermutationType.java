package dev.nearbench.internal.permutation;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationIndex;
import dev.nearbench.PermutationOptions;
import dev.nearbench.Points;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Approximate search by shared nearest pivots. See {@code docs/permutation.md}. */
public final class PermutationType implements IndexType {
  public static final PermutationType INSTANCE = new PermutationType();

  private static final PermutationOptions DEFAULTS = PermutationOptions.defaults();

  private static final Parameter PIVOTS =
      Parameter.count(
          "pivots",
          Parameter.Role.METHOD,
          DEFAULTS.pivots(),
          "the points that all are ranked by",
          count -> DEFAULTS.withPivots(count).pivots());
  private static final Parameter PREFIX =
      Parameter.count(
          "prefix",
          Parameter.Role.METHOD,
          DEFAULTS.prefix(),
          "the nearest pivots that an object lists",
          length -> DEFAULTS.withPrefix(length).prefix());
  private static final Parameter PIVOT_CHOICE =
      Parameter.choice(
          "pivot-choice",
          Parameter.Role.METHOD,
          "how pivots are drawn",
          "random",
          "farthest-first");
  private static final Parameter SELECTION =
      Parameter.choice(
          "selection",
          Parameter.Role.METHOD,
          "how a prefix is found",
          "top-k",
          "partial-sort",
          "full-sort");
  private static final Parameter CANDIDATES =
      Parameter.automatic(
          "candidates",
          Parameter.Role.SEARCH,
          "the objects that a query re-ranks; auto is 20 k or 1% of n",
          value -> Integer.toString(Quantities.count("candidates", value)));

  private PermutationType() {}

  /** The file holds the pivots and prefixes themselves, so it needs no parameter. */
  public static IndexRecipe recipe() {
    return new IndexRecipe(INSTANCE.name(), Map.of());
  }

  @Override
  public String name() {
    return "permutation";
  }

  @Override
  public String summary() {
    return "kNN among the objects whose nearest pivots agree with the query's";
  }

  @Override
  public boolean exact() {
    return false;
  }

  @Override
  public boolean marksPhases() {
    return true;
  }

  @Override
  public List<Parameter> buildParameters() {
    return List.of(PIVOTS, PREFIX, PIVOT_CHOICE, SELECTION);
  }

  @Override
  public List<Parameter> searchParameters() {
    return List.of(CANDIDATES);
  }

  @Override
  public Optional<Parameter> effort() {
    return Optional.of(CANDIDATES);
  }

  @Override
  public double scoresPerPoint(int size, int queries, Map<String, String> params) {
    return Math.min(size, PIVOTS.countIn(params));
  }

  @Override
  public KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.permutation(data, metric, options(params));
  }

  @Override
  public KnnIndex withSearchParameters(KnnIndex index, Map<String, String> params) {
    return CANDIDATES
        .givenIn(params)
        .map(Integer::parseInt)
        .<KnnIndex>map(((PermutationIndex) index)::withCandidates)
        .orElse(index);
  }

  @Override
  public KnnIndex open(Backend backend, IndexFile file) {
    return backend.permutation(file.points(), PrefixTable.from(file));
  }

  @Override
  public Optional<String> accuracyNote(KnnIndex index, int k) {
    int compared = ((PermutationIndex) index).candidates(k);
    return compared < index.size()
        ? Optional.of(
            "each query was compared with " + compared + " of " + index.size() + " points")
        : Optional.empty();
  }

  @Override
  public Optional<HybridBuild> hybridBuild() {
    return Optional.of(
        (team, onHeap) ->
            (backend, data, metric, params) ->
                backend.permutation(data, team.permutations(onHeap, metric, options(params))));
  }

  private static PermutationOptions options(Map<String, String> params) {
    return DEFAULTS
        .withPivots(PIVOTS.countIn(params))
        .withPrefix(PREFIX.countIn(params))
        .withPivotChoice(PIVOT_CHOICE.in(params, PermutationOptions.PivotChoice.class))
        .withSelection(SELECTION.in(params, PermutationOptions.Selection.class));
  }
}
