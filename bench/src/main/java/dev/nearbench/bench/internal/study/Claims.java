package dev.nearbench.bench.internal.study;

import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Parameter;
import dev.nearbench.internal.BackendName;
import dev.nearbench.reports.internal.model.Claim;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the mistakes in a claim that would otherwise pass for a claim that cannot be tested. */
final class Claims {
  private static final List<String> SETTINGS =
      List.of(
          "algorithm",
          "backend",
          "data",
          "n",
          "queries",
          "dim",
          "k",
          "metric",
          "threads",
          "columns");

  private Claims() {}

  static void check(Claim claim, Study study) {
    Spelling.oneOf("test", claim.test(), Claim.TESTS);
    claim.cases().forEach(label -> Spelling.oneOf("case", label, study.labels()));
    boolean compares = claim.test().startsWith("faster") || claim.test().equals("grows");
    if (claim.of().isEmpty() || compares == claim.against().isEmpty()) {
      throw new IllegalArgumentException(
          "the test '"
              + claim.test()
              + "' takes 'of' "
              + (compares ? "and" : "but no")
              + " 'against'");
    }
    if (!(claim.threshold() > 0)) {
      throw new IllegalArgumentException(
          "a claim's factor is " + claim.threshold() + "; use a number above 0");
    }
    List<String> algorithms =
        Stream.concat(
                Catalog.algorithms().stream().map(Algorithm::name),
                study.sweeps().stream().flatMap(sweep -> sweep.algorithm().stream()))
            .distinct()
            .toList();
    List<String> settings =
        Stream.of(
                SETTINGS.stream(),
                Catalog.algorithms().stream()
                    .flatMap(algorithm -> algorithm.parameters().stream())
                    .map(Parameter::name),
                study.sweeps().stream().flatMap(sweep -> sweep.params().keySet().stream()))
            .flatMap(names -> names)
            .distinct()
            .toList();
    for (Map<String, List<String>> side : List.of(claim.of(), claim.against())) {
      side.keySet().forEach(name -> Spelling.oneOf("setting", name, settings));
      side.getOrDefault("algorithm", List.of())
          .forEach(name -> Spelling.oneOf("algorithm", name, algorithms));
      side.getOrDefault("backend", List.of()).stream()
          .filter(name -> !name.equals(Claim.GPU))
          .forEach(BackendName::parse);
    }
  }
}
