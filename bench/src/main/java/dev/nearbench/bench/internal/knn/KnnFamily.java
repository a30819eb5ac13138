package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.permutation.Builders;
import dev.nearbench.bench.internal.permutation.PermutationParameters;
import dev.nearbench.bench.internal.permutation.PermutationWorkload;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.TreeParameters;
import dev.nearbench.bench.internal.workload.Work;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.shifted.Shifts;
import dev.nearbench.internal.spatial.Dimensions;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finding the k nearest points to each of a batch of queries. */
public final class KnnFamily implements Family {
  private static final String EXACT = "exact; k from 1 to n; l2, l1, linf, lP, cosine";

  private static final Parameter SHIFTS =
      Parameter.count(
          "shifts",
          Parameter.Role.METHOD,
          Shifts.DEFAULT_ROUNDS,
          "the Morton orders that are searched",
          Shifts::checkRounds);

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
                  "brute-force",
                  "kNN by a fused filter and exact re-ranking",
                  EXACT,
                  false,
                  List.of(DeviceParameters.SCRATCH, DeviceParameters.TENSOR_CORES))
              .taking(Dimensions.ANY),
          new Algorithm(
                  "brute-force-merge",
                  "kNN by tiles of the distance matrix and truncated Merge Path selection",
                  EXACT,
                  true,
                  List.of(DeviceParameters.SCRATCH))
              .taking(Dimensions.ANY),
          new Algorithm(
                  "kd-tree",
                  "kNN in a balanced k-d tree",
                  EXACT,
                  true,
                  List.of(TreeParameters.VARIANT, DeviceParameters.SCRATCH))
              .taking(Dimensions.KD_TREE),
          new Algorithm(
                  "r-tree",
                  "the kNN join on a Sort-Tile-Recursive R-tree",
                  EXACT,
                  true,
                  List.of(
                      TreeParameters.VARIANT, TreeParameters.CAPACITY, DeviceParameters.SCRATCH))
              .taking(Dimensions.R_TREE),
          new Algorithm(
                  "shifted-sort",
                  "kNN along shifted Morton orders",
                  EXACT.replace("exact", "approximate"),
                  false,
                  List.of(SHIFTS, DeviceParameters.SCRATCH))
              .taking(Dimensions.SHIFTED_SORT),
          new Algorithm(
                  PermutationParameters.NAME,
                  "kNN among the objects whose nearest pivots agree with the query's",
                  EXACT.replace("exact", "approximate"),
                  true,
                  PermutationParameters.ALL)
              .taking(Dimensions.ANY));

  /** Builds the index of one of this family's algorithms. */
  public static KnnIndex build(
      Backend backend, String algorithm, Map<String, String> params, Points data, Metric metric) {
    return switch (algorithm) {
      case "brute-force" -> backend.bruteForce(data, metric);
      case "brute-force-merge" -> backend.bruteForceMerge(data, metric);
      case "kd-tree" -> TreeParameters.kdTree(backend, params, data, metric);
      case "r-tree" -> TreeParameters.rTree(backend, params, data, metric);
      case "shifted-sort" -> backend.shiftedSort(data, metric, SHIFTS.countIn(params));
      case PermutationParameters.NAME -> {
        try (Builders builders = new Builders(params)) {
          yield builders.build(backend, data, data, metric);
        }
      }
      default -> throw new IllegalStateException(algorithm);
    };
  }

  static boolean isExact(String algorithm) {
    return !Set.of("shifted-sort", PermutationParameters.NAME).contains(algorithm);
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
    return PointProblems.settle(asked, PointProblems.or(asked.k(), 10), inputs);
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    return PointProblems.obstacle(problem);
  }

  @Override
  public Work work(Cell cell) {
    Problem problem = cell.problem();
    return switch (cell.method().algorithm()) {
      case "brute-force" ->
          Work.searching(
              problem,
              problem.queries(),
              Set.of("l2", "cosine").contains(problem.metric())
                  && Boolean.parseBoolean(DeviceParameters.TENSOR_CORES.in(cell.params())));
      case "brute-force-merge", "pytorch", "sklearn-brute" ->
          Work.searching(problem, problem.queries(), false);
      case PermutationParameters.NAME ->
          Work.searching(
              problem,
              Math.min(problem.n(), PermutationParameters.PIVOTS.countIn(cell.params())),
              false);
      default -> Work.searching(problem, 0, false);
    };
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    KnnWorkload plain = KnnWorkload.of(cell, inputs);
    return cell.method().algorithm().equals(PermutationParameters.NAME)
        ? new PermutationWorkload(plain)
        : plain;
  }
}
