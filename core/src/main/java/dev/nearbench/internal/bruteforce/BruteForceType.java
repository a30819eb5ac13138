package dev.nearbench.internal.bruteforce;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.IndexType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The indexes that compare every query with every point. See {@code docs/brute-force.md}. */
public final class BruteForceType implements IndexType {
  public static final BruteForceType FILTER = new BruteForceType(true);
  public static final BruteForceType MERGE = new BruteForceType(false);

  /** Whether it filters, or else selects from the whole distance matrix. */
  private final boolean filters;

  private BruteForceType(boolean filters) {
    this.filters = filters;
  }

  public IndexRecipe recipe() {
    return new IndexRecipe(name(), Map.of());
  }

  @Override
  public String name() {
    return filters ? "brute-force" : "brute-force-merge";
  }

  @Override
  public String summary() {
    return filters
        ? "kNN by a fused filter and exact re-ranking"
        : "kNN by tiles of the distance matrix and truncated Merge Path selection";
  }

  @Override
  public boolean exact() {
    return true;
  }

  @Override
  public boolean marksPhases() {
    return !filters;
  }

  @Override
  public boolean serves(Metric metric) {
    return true;
  }

  @Override
  public double scoresPerPoint(int size, int queries, Map<String, String> params) {
    return queries;
  }

  @Override
  public boolean usesProductFilter() {
    return filters;
  }

  @Override
  public KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params) {
    return filters ? backend.bruteForce(data, metric) : backend.bruteForceMerge(data, metric);
  }

  @Override
  public Optional<RadiusSearch> radiusSearch() {
    return filters
        ? Optional.of(
            new RadiusSearch(
                "radius search by a fused filter and exact scores",
                List.of(),
                false,
                (backend, data, metric, params) -> backend.bruteForceRadius(data, metric)))
        : Optional.empty();
  }
}
