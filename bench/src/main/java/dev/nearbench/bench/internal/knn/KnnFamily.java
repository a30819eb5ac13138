package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.Checks;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finding the k nearest points to each of a batch of queries. */
public final class KnnFamily implements Family {
  private static final String LIMITS =
      "exact; any dimension; k from 1 to n; l2, l1, linf, lP, cosine";

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
              "brute-force",
              "kNN by a fused filter and exact re-ranking",
              LIMITS,
              false,
              List.of(DeviceParameters.SCRATCH, DeviceParameters.TENSOR_CORES)),
          new Algorithm(
              "brute-force-merge",
              "kNN by tiles of the distance matrix and truncated Merge Path selection",
              LIMITS,
              true,
              List.of(DeviceParameters.SCRATCH)));

  /** Builds the index of one of this family's algorithms. */
  public static KnnIndex build(Backend backend, String algorithm, Points data, Metric metric) {
    return switch (algorithm) {
      case "brute-force" -> backend.bruteForce(data, metric);
      case "brute-force-merge" -> backend.bruteForceMerge(data, metric);
      default ->
          throw Spelling.unknown(
              "kNN algorithm", algorithm, ALGORITHMS.stream().map(Algorithm::name).toList());
    };
  }

  @Override
  public String kind() {
    return "knn";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem settle(Problem asked, Inputs inputs) {
    String data = asked.data().isEmpty() ? Generator.UNIFORM.toString() : asked.data();
    boolean generated = Generator.named(data).isPresent();
    if (!generated && !Files.exists(Path.of(data))) {
      throw Spelling.unknown(
          "file or generator",
          data,
          Arrays.stream(Generator.values()).map(Generator::toString).toList());
    }
    int k = or(asked.k(), 10);
    String metric =
        (asked.metric().isEmpty() ? Metric.L2 : Metric.parse(asked.metric())).toString();
    if (!generated) {
      Problem fitted =
          inputs.fitted(
              new Problem(
                  kind(),
                  data,
                  asked.n(),
                  asked.queries(),
                  asked.dim(),
                  k,
                  metric,
                  asked.params()));
      // Building an index checks the rows while they still have the numbers that the user knows.
      try (Backend checker = Backends.open("cpu-parallel")) {
        checker.bruteForceMerge(inputs.file(fitted), Metric.parse(metric)).close();
      }
      return fitted;
    }
    return new Problem(
        kind(),
        data,
        or(asked.n(), 100_000),
        or(asked.queries(), 1000),
        or(asked.dim(), 16),
        k,
        metric,
        asked.params());
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    if (problem.k() > problem.n()) {
      return Optional.of("k is " + problem.k() + ", but n is only " + problem.n());
    }
    long longest =
        Math.max(
            (long) problem.n() * problem.dim(),
            (long) problem.queries() * Math.max(problem.dim(), problem.k()));
    return longest > Checks.MAX_ARRAY
        ? Optional.of(longest + " values do not fit a Java array")
        : Optional.empty();
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new KnnWorkload(cell, inputs.data(cell.problem()), inputs.queries(cell.problem()));
  }

  private static int or(int asked, int byDefault) {
    return asked > 0 ? asked : byDefault;
  }
}
