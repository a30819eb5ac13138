package dev.nearbench.bench.internal.rival;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * An outside method for the problems of one of our families.
 *
 * @param limits returns why it cannot take a problem here
 */
public record Rival(
    Family base,
    Algorithm algorithm,
    Function<Problem, Optional<String>> limits,
    Function<Cell, CostEstimate> costs,
    BiFunction<Cell, Inputs, Workload> workloads)
    implements Family {
  /** Returns a kNN method's cost: scoring every pair, or else only moving the data. */
  static Function<Cell, CostEstimate> knnCosts(boolean allPairs) {
    return cell ->
        CostEstimate.searching(cell.problem(), allPairs ? cell.problem().queries() : 0, false);
  }

  @Override
  public String kind() {
    return base.kind();
  }

  @Override
  public List<Algorithm> algorithms() {
    return List.of(algorithm);
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return base.withDefaults(asked, inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return base.unsupportedReason(problem).or(() -> limits.apply(problem));
  }

  @Override
  public CostEstimate cost(Cell cell) {
    return costs.apply(cell);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return workloads.apply(cell, inputs);
  }
}
