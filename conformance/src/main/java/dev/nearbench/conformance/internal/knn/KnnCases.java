package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.conformance.internal.float64.Float64KnnCases;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import java.util.List;
import java.util.Map;

/** Chooses the kNN cases that apply to an {@link IndexType}. */
public final class KnnCases {
  private KnnCases() {}

  /**
   * Returns the cases of an index with some build parameters. An approximate index adds its own for
   * what it finds.
   *
   * @param suffix what tells these parameters apart in the cases' names
   */
  public static List<ConformanceCase> of(
      IndexType type, Map<String, String> params, String suffix, boolean full) {
    Cases cases = Cases.of(type, suffix);
    KnnAlgorithm algorithm = new KnnAlgorithm(type, params);
    new SavingCases(algorithm).addTo(cases);
    if (type.exact() || !type.serves(Metric.INNER_PRODUCT)) {
      new InnerProductCases(algorithm).addTo(cases, full);
    }
    // Variants of an index share all that lies above its engines.
    if (params.isEmpty()) {
      new Float64KnnCases(type, params).addTo(cases, full);
    }
    if (type.exact()) {
      addExact(cases, algorithm, full);
    }
    return cases.list();
  }

  /**
   * Returns the cases of an exact index, for an approximate one with parameters that make it exact.
   */
  public static List<ConformanceCase> asExact(
      IndexType type, Map<String, String> params, String suffix, boolean full) {
    Cases cases = Cases.of(type, suffix);
    KnnAlgorithm algorithm = new KnnAlgorithm(type, params);
    new InnerProductCases(algorithm).addTo(cases, full);
    addExact(cases, algorithm, full);
    return cases.list();
  }

  private static void addExact(Cases cases, KnnAlgorithm algorithm, boolean full) {
    new KnownAnswerCases(algorithm).addTo(cases, full);
    new ContractCases(algorithm).addTo(cases);
    if (algorithm.type().dimensions().equals(Dimensions.ANY)) {
      new PropertyCases(algorithm).addTo(cases, full);
    } else {
      new TreeCases(algorithm).addTo(cases, full);
    }
  }
}
