package dev.nearbench.bench.internal.study;

import dev.nearbench.Metric;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Claim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Validates a study's claims, whose mistakes would otherwise show only as "not testable". */
final class ClaimValidator {
  private static final List<String> COUNTS = List.of("n", "queries", "dim", "k", "threads");
  private static final List<String> NAMES =
      List.of(
          "algorithm",
          "backend",
          "data",
          "metric",
          Inputs.COLUMNS,
          Inputs.QUERY_FILE,
          Inputs.TRUTH);

  private ClaimValidator() {}

  /** Returns the claim with its values spelt as cells spell them, so that the two can match. */
  static Claim withDefaults(Claim claim, Study study) {
    check(claim, study);
    return new Claim(
        claim.says(),
        claim.reference(),
        claim.cases(),
        claim.test(),
        claim.phase(),
        withDefaults(claim.of()),
        withDefaults(claim.against()),
        claim.factor(),
        claim.recall(),
        claim.distanceRatio());
  }

  private static Map<String, List<String>> withDefaults(Map<String, List<String>> side) {
    Map<String, List<String>> resolved = new LinkedHashMap<>(side);
    resolved.replaceAll(
        (name, values) ->
            COUNTS.contains(name)
                ? Planner.counts(name, values)
                : values.stream().map(value -> canonical(name, value)).toList());
    return resolved;
  }

  /** Several algorithms may have a parameter of one name, and any of them may take the value. */
  private static String canonical(String name, String value) {
    if (name.equals("metric")) {
      return Metric.parse(value).toString();
    }
    List<IllegalArgumentException> refusals = new ArrayList<>();
    for (Parameter parameter : parameters().filter(each -> each.name().equals(name)).toList()) {
      try {
        return parameter.canonical().apply(value);
      } catch (IllegalArgumentException e) {
        refusals.add(e);
      }
    }
    if (!refusals.isEmpty()) {
      throw refusals.get(0);
    }
    return value;
  }

  private static Stream<Parameter> parameters() {
    return Catalog.algorithms().stream().flatMap(algorithm -> algorithm.parameters().stream());
  }

  private static void check(Claim claim, Study study) {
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
    checkQuality(claim);
    List<String> algorithms =
        Stream.concat(
                Catalog.algorithms().stream().map(Algorithm::name),
                study.sweeps().stream().flatMap(sweep -> sweep.algorithm().stream()))
            .distinct()
            .toList();
    List<String> settings =
        Stream.of(
                NAMES.stream(),
                COUNTS.stream(),
                parameters().map(Parameter::name),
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

  private static void checkQuality(Claim claim) {
    Double recall = claim.recall();
    if (recall != null && !(recall >= 0 && recall <= 1)) {
      throw new IllegalArgumentException(
          "a claim's recall is " + recall + "; use a number from 0 to 1");
    }
    Double ratio = claim.distanceRatio();
    if (ratio != null && !(ratio >= 1 && Double.isFinite(ratio))) {
      throw new IllegalArgumentException(
          "a claim's distance-ratio is " + ratio + "; use a number from 1 up");
    }
  }
}
