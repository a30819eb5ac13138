package dev.nearbench.bench.internal.rival;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.Work;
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
    BiFunction<Cell, Inputs, Workload> workloads)
    implements Family {
  @Override
  public String kind() {
    return base.kind();
  }

  @Override
  public List<Algorithm> algorithms() {
    return List.of(algorithm);
  }

  @Override
  public Problem settle(Problem asked, Inputs inputs) {
    return base.settle(asked, inputs);
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    return base.obstacle(problem).or(() -> limits.apply(problem));
  }

  @Override
  public Work work(Cell cell) {
    return base.work(cell);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return workloads.apply(cell, inputs);
  }
}
