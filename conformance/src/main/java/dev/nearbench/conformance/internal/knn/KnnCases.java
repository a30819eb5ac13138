package dev.nearbench.conformance.internal.knn;

import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.List;

/** All cases for one exact kNN algorithm. */
public final class KnnCases {
  private KnnCases() {}

  public static List<ConformanceCase> of(
      String name, Dimensions dimensions, KnnAlgorithm.Builder builder, boolean full) {
    Cases cases = new Cases(name);
    KnnAlgorithm algorithm = new KnnAlgorithm(dimensions, builder);
    new KnownAnswerCases(algorithm).addTo(cases, full);
    new ContractCases(algorithm).addTo(cases);
    if (dimensions == Dimensions.ANY) {
      new PropertyCases(algorithm).addTo(cases, full);
    } else {
      new TreeCases(algorithm).addTo(cases, full);
    }
    return cases.list();
  }
}
