package dev.nearbench.bench.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.io.internal.cli.ClusterFlags;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Clustering points around the peaks of their density. */
public final class PeaksFamily implements Family {
  public static final String PLAIN = "density-peaks";
  public static final String MATRIX = "density-peaks-matrix";

  public static final Parameter KERNEL =
      Parameter.choice(
          "kernel", Parameter.Role.PROBLEM, "what a point adds to rho", "gaussian", "cutoff");
  public static final Parameter CUTOFF =
      Parameter.automatic(
          "cutoff",
          Parameter.Role.PROBLEM,
          "dc; auto is the distance that 2% of pairs are within",
          value -> {
            float dc = Quantities.distance("cutoff", value);
            Density.CUTOFF.withCutoff(dc);
            return Quantities.plain(dc);
          });
  public static final Parameter CLUSTERS =
      Parameter.automatic(
          "clusters",
          Parameter.Role.PROBLEM,
          "the centres; auto takes the prominent peaks",
          value -> Integer.toString(Quantities.count("clusters", value)));
  public static final Parameter STREAMS =
      Parameter.count(
          "streams",
          Parameter.Role.DEVICE,
          PeaksPhases.DEFAULT_STREAMS,
          "the queues that a GPU's blocks alternate between",
          PeaksPhases::checkStreams);

  /** The reference for the 2% rule visits every pair. */
  private static final int MAX_POINTS_WITHOUT_CUTOFF = 1 << 18;

  private static final String LIMITS = "any dimension; l2; memory linear in n";
  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
              PLAIN,
              "clustering with no distance matrix, pruned by a k-d tree up to 8 dimensions",
              LIMITS,
              true,
              List.of(KERNEL, CUTOFF, CLUSTERS, DeviceParameters.SIMD)),
          new Algorithm(
              MATRIX,
              "clustering by blocks of the distance matrix and odd-even merges",
              LIMITS,
              true,
              List.of(
                  KERNEL,
                  CUTOFF,
                  CLUSTERS,
                  STREAMS,
                  DeviceParameters.SCRATCH,
                  DeviceParameters.SIMD)));

  /** Computes the decision graph by one of this family's algorithms. */
  public static DensityPeaks graph(
      Backend backend, String algorithm, Map<String, String> params, Points data, Metric metric) {
    Density density = density(params).withMetric(metric);
    return algorithm.equals(MATRIX)
        ? backend.densityPeaksMatrix(data, density, STREAMS.countIn(params))
        : backend.densityPeaks(data, density);
  }

  public static Density density(Map<String, String> params) {
    return ClusterFlags.density(KERNEL.in(params), CUTOFF.in(params));
  }

  public static Centres centres(Map<String, String> params) {
    return ClusterFlags.countedCentres(CLUSTERS.in(params));
  }

  @Override
  public String kind() {
    return "clustering";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return PointProblems.withoutQueries(asked, 20_000, 2, inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    int n = problem.n();
    if (centres(problem.params()) instanceof Centres.Count count && count.clusters() > n) {
      return Optional.of("clusters is " + count.clusters() + ", but n is only " + n);
    }
    if (CUTOFF.givenIn(problem.params()).isEmpty() && (n < 2 || n > MAX_POINTS_WITHOUT_CUTOFF)) {
      return Optional.of(
          "the 2% rule is checked for 2 to "
              + MAX_POINTS_WITHOUT_CUTOFF
              + " points; give --param cutoff=DC");
    }
    return PointProblems.unsupportedReason(problem);
  }

  @Override
  public CostEstimate cost(Cell cell) {
    Problem problem = cell.problem();
    boolean allPairs =
        cell.method().algorithm().equals(MATRIX) || problem.dim() > PeaksPhases.MAX_TREE_DIM;
    return new CostEstimate(
        4.0 * problem.n() * (problem.dim() + 3),
        allPairs ? (double) problem.n() * problem.n() * problem.dim() : 0,
        false);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    // Clustering has no setting for the metric, and ignores a file's own.
    return new PeaksWorkload(cell, inputs.data(cell.problem().withMetric(Metric.L2.toString())));
  }
}
