package dev.nearbench.bench.internal.kmeans;

import dev.nearbench.Backend;
import dev.nearbench.KMeans;
import dev.nearbench.KMeansOptions;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.kmeans.KMeansReference;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Clustering by Lloyd's iterations on all the points. */
public final class KMeansFamily implements Family {
  public static final String NAME = "kmeans";

  private static final Parameter CLUSTERS =
      Parameter.count("clusters", Parameter.Role.PROBLEM, 100, "the centres");
  private static final Parameter ITERATIONS =
      Parameter.count(
          "iterations", Parameter.Role.PROBLEM, 10, "the most times that they are moved");

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
              NAME,
              "Lloyd's k-means, with the same centres on every backend",
              "l2",
              false,
              List.of(
                  CLUSTERS, ITERATIONS, DeviceParameters.SCRATCH, DeviceParameters.TENSOR_CORES)));

  /** Roughly the coordinates that the check of the assignment may read. */
  private static final double REFERENCE_WORK = 2e9;

  private static final int CHECKED_CENTRES = 16;

  @Override
  public String kind() {
    return NAME;
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return PointProblems.withoutQueries(asked, 100_000, 16, inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    int clusters = CLUSTERS.countIn(problem.params());
    return clusters > problem.n()
        ? Optional.of("clusters is " + clusters + ", but n is only " + problem.n())
        : PointProblems.unsupportedReason(problem);
  }

  /** The iterations can end early, so only the first assignment and the last are certain. */
  @Override
  public CostEstimate cost(Cell cell) {
    double values = (double) cell.problem().n() * cell.problem().dim();
    return new CostEstimate(
        4 * values,
        2 * values * CLUSTERS.countIn(cell.params()),
        Boolean.parseBoolean(DeviceParameters.TENSOR_CORES.in(cell.params())));
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new Clustering(
        inputs.data(cell.problem()),
        KMeansOptions.of(CLUSTERS.countIn(cell.params()))
            .withIterations(ITERATIONS.countIn(cell.params()))
            .withSeed(inputs.seed()));
  }

  /**
   * No reference could repeat a large run, so both steps of an iteration are checked at its end.
   */
  private record Clustering(Points data, KMeansOptions options) implements SingleCallWorkload {
    @Override
    public Serializable reference() {
      return Sizes.clamp((long) (REFERENCE_WORK / options.clusters() / data.dim()), 16, 100_000);
    }

    @Override
    public Output run(Backend backend, boolean resident, Stopwatch watch) {
      try (CallScope scope = new CallScope(backend, resident)) {
        Points placed = scope.place(data);
        KMeans found = watch.time(Span.TOTAL, () -> backend.kMeans(placed, options));
        return Output.exact(
            samples -> {
              KMeansReference reference = new KMeansReference(data);
              reference.checkAssignment(found, (Integer) samples);
              KMeans next =
                  backend.kMeans(
                      data, KMeansOptions.startingFrom(found.centres()).withIterations(1));
              reference.checkMove(found, next.centres(), CHECKED_CENTRES);
            });
      }
    }
  }
}
