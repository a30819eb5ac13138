package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Metric;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.data.StandardSet;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Problem;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Defaults and limits for problems on points, which come from a generator or a file. */
public final class PointProblems {
  /** Roughly the operations that a reference may spend. */
  private static final double REFERENCE_WORK = 1e10;

  /** What finding, storing and checking one neighbour adds to that. */
  private static final double NEIGHBOUR_WORK = 4000;

  private PointProblems() {}

  /** Returns the problem with its defaults, and with the given k. */
  public static Problem withDefaults(Problem asked, int k, Inputs inputs) {
    String data = asked.data().isEmpty() ? Generator.UNIFORM.toString() : asked.data();
    Metric metric = asked.metric().isEmpty() ? Metric.L2 : Metric.parse(asked.metric());
    if (Generator.named(data).isPresent()) {
      return new Problem(
          asked.kind(),
          data,
          orDefault(asked.n(), 100_000),
          orDefault(asked.queries(), 1000),
          orDefault(asked.dim(), 16),
          k,
          metric.toString(),
          asked.params());
    }
    if (!Files.exists(StandardSet.fileOf(data))) {
      if (StandardSet.named(data).isPresent()) {
        throw new IllegalArgumentException(
            data + " has not been fetched; run 'nearbench data get " + data + "'");
      }
      throw Spelling.unknown(
          "file or generator",
          data,
          Arrays.stream(Generator.values()).map(Generator::toString).toList());
    }
    Problem fitted =
        inputs.fitted(
            new Problem(
                asked.kind(),
                data,
                asked.n(),
                asked.queries(),
                asked.dim(),
                k,
                asked.metric().isEmpty() ? "" : metric.toString(),
                asked.params()));
    // Building an index checks the rows while they still have the numbers that the user knows.
    try (Backend checker = Backends.open("cpu-parallel")) {
      checker.bruteForceMerge(inputs.file(fitted), Metric.parse(fitted.metric())).close();
    }
    return fitted;
  }

  /** Returns a problem in L2 with no queries or k, with default sizes for generated data. */
  public static Problem withoutQueries(Problem asked, int defaultN, int defaultDim, Inputs inputs) {
    boolean generated = asked.data().isEmpty() || Generator.named(asked.data()).isPresent();
    Problem resolved =
        withDefaults(
            new Problem(
                asked.kind(),
                asked.data(),
                0,
                0,
                generated ? orDefault(asked.dim(), defaultDim) : asked.dim(),
                0,
                Metric.L2.toString(),
                asked.params()),
            0,
            inputs);
    // No rows of a file are kept back as queries.
    int available = generated ? Integer.MAX_VALUE : inputs.file(resolved).size();
    int n = orDefault(asked.n(), generated ? defaultN : available);
    if (n > available) {
      throw new IllegalArgumentException(
          asked.data() + " has " + available + " rows, too few for n = " + n);
    }
    return new Problem(asked.kind(), resolved.data(), n, 0, resolved.dim(), 0, "", asked.params());
  }

  /** Lists the metrics that pass a test, for {@code nearbench algorithms}. */
  public static String metricNames(Predicate<Metric> served) {
    Metric anyLp = Metric.lp(3);
    return Stream.of(
            Metric.L2,
            Metric.L1,
            Metric.LINF,
            anyLp,
            Metric.COSINE,
            Metric.INNER_PRODUCT,
            Metric.HAVERSINE,
            Metric.periodic(1))
        .filter(served)
        .map(metric -> metric.equals(anyLp) ? "lP" : metric.toString().replace(":1", ":L"))
        .collect(Collectors.joining(", "));
  }

  /** Returns why a problem's sizes cannot go together, for a method that takes one array. */
  public static Optional<String> unsupportedReason(Problem problem) {
    return unsupportedSearchReason(problem).or(() -> overArray((long) problem.n() * problem.dim()));
  }

  /** Does the same for our kNN and radius indexes, which take data of any size. */
  public static Optional<String> unsupportedSearchReason(Problem problem) {
    if (problem.k() > problem.n()) {
      return Optional.of("k is " + problem.k() + ", but n is only " + problem.n());
    }
    Optional<String> undefined =
        problem.metric().isEmpty()
            ? Optional.empty()
            : Float64Metric.unsupportedReason(Metric.parse(problem.metric()), problem.dim());
    if (undefined.isPresent()) {
      return undefined;
    }
    return overArray((long) problem.queries() * Math.max(problem.dim(), problem.k()));
  }

  private static Optional<String> overArray(long values) {
    return values > Checks.MAX_ARRAY
        ? Optional.of(values + " values do not fit a Java array")
        : Optional.empty();
  }

  /** Returns how many queries a reference, which scans all the data for each, should answer. */
  public static int samples(Problem problem) {
    return Sizes.clamp((long) (REFERENCE_WORK / problem.n() / (problem.dim() + 8)), 16, 1000);
  }

  /**
   * Like {@link #samples}, for kNN. Its answers have a known size, so a small problem can have
   * every query checked.
   */
  public static int knnSamples(Problem problem) {
    double each = (double) problem.n() * (problem.dim() + 8) + NEIGHBOUR_WORK * problem.k();
    return Math.max(samples(problem), (int) (REFERENCE_WORK / each));
  }

  /** Returns a size that a study gave, or else its default. */
  public static int orDefault(int asked, int byDefault) {
    return asked > 0 ? asked : byDefault;
  }
}
