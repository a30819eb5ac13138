package dev.nearbench.bench.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.TreeParameters;
import dev.nearbench.bench.internal.workload.Work;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.spatial.Dimensions;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Listing or counting the points within a radius of each of a batch of queries. */
public final class RadiusFamily implements Family {
  private static final String LIMITS = "exact; l2, l1, linf, lP, cosine";

  static final Parameter RESULT =
      Parameter.choice(
          "result", Parameter.Role.PROBLEM, "what is asked of the balls", "lists", "counts");

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
                  "brute-force-radius",
                  "radius search by tiles of all pairs",
                  LIMITS,
                  false,
                  List.of(Reach.RADIUS, RESULT, DeviceParameters.SCRATCH))
              .taking(Dimensions.ANY),
          new Algorithm(
                  "kd-tree-radius",
                  "radius search in a balanced k-d tree",
                  LIMITS,
                  true,
                  List.of(Reach.RADIUS, RESULT, TreeParameters.VARIANT, DeviceParameters.SCRATCH))
              .taking(Dimensions.KD_TREE),
          new Algorithm(
                  "r-tree-radius",
                  "radius search in a Sort-Tile-Recursive R-tree",
                  LIMITS,
                  false,
                  List.of(Reach.RADIUS, RESULT, TreeParameters.CAPACITY, DeviceParameters.SCRATCH))
              .taking(Dimensions.R_TREE));

  /** Builds the index of one of this family's algorithms. */
  public static RadiusIndex build(
      Backend backend, String algorithm, Map<String, String> params, Points data, Metric metric) {
    return switch (algorithm) {
      case "brute-force-radius" -> backend.bruteForceRadius(data, metric);
      case "kd-tree-radius" -> TreeParameters.kdTree(backend, params, data, metric);
      case "r-tree-radius" -> TreeParameters.rTree(backend, params, data, metric);
      default -> throw new IllegalStateException(algorithm);
    };
  }

  @Override
  public String kind() {
    return "radius";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem settle(Problem asked, Inputs inputs) {
    return Reach.settle(asked, inputs);
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    return PointProblems.obstacle(problem);
  }

  @Override
  public Work work(Cell cell) {
    return Work.searching(
        cell.problem(),
        cell.method().algorithm().equals("brute-force-radius") ? cell.problem().queries() : 0,
        false);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    Points data = inputs.data(cell.problem());
    Points queries = inputs.queries(cell.problem());
    return new RadiusWorkload(
        cell,
        data,
        queries,
        Metric.parse(cell.problem().metric()),
        Reach.of(cell.problem(), data, queries));
  }
}
