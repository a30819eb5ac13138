package dev.nearbench.bench.internal.workload;

import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Defaults and limits for problems on keys, which have a shape but no dimension or metric. */
public final class KeyProblems {
  private static final List<String> SHAPES =
      Stream.of(KeyShape.values()).map(KeyShape::toString).toList();

  private KeyProblems() {}

  /** Returns the problem with its defaults, and with the given number of queries. */
  public static Problem withDefaults(Problem asked, int queries) {
    String data =
        Spelling.oneOf(
            "shape of keys",
            asked.data().isEmpty() ? KeyShape.UNIFORM.toString() : asked.data(),
            SHAPES);
    return new Problem(
        asked.kind(),
        data,
        asked.n() > 0 ? asked.n() : 1_000_000,
        queries,
        0,
        0,
        "",
        asked.params());
  }

  /** Returns why so many keys cannot be held. */
  public static Optional<String> unsupportedReason(long keys) {
    return keys > Checks.MAX_ARRAY
        ? Optional.of(keys + " keys do not fit a Java array")
        : Optional.empty();
  }

  public static KeyShape shape(Problem problem) {
    return Parameter.constant(KeyShape.class, problem.data());
  }
}
