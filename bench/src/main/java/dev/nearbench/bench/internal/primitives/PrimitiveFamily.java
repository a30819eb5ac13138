package dev.nearbench.bench.internal.primitives;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.KeyProblems;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.primitives.Primitive;
import dev.nearbench.conformance.internal.sort.KeyShape;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** One primitive. Each is a problem of its own, so none is another's baseline. */
public record PrimitiveFamily(Primitive primitive) implements Family {
  @Override
  public String kind() {
    return primitive.toString();
  }

  @Override
  public List<Algorithm> algorithms() {
    String summary =
        switch (primitive) {
          case REDUCE -> "the sum of n ints";
          case SCAN -> "the prefix sums of n ints";
          case COMPACT -> "the rows of the set flags among n, of which half are set";
          case MERGE -> "Merge Path over n int keys with values, a third in one run";
          case GATHER -> "n long keys with values, from random rows of as many";
        };
    return List.of(
        new Algorithm(kind(), summary, "a building block; uniform data only", false, List.of()));
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return KeyProblems.withDefaults(asked, 0);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return KeyProblems.shape(problem) == KeyShape.UNIFORM
        ? KeyProblems.unsupportedReason(problem.n())
        : Optional.of(kind() + " takes uniform data only");
  }

  @Override
  public CostEstimate cost(Cell cell) {
    int rowBytes =
        switch (primitive) {
          case REDUCE -> 4;
          case COMPACT -> 6;
          case SCAN -> 8;
          case MERGE -> 16;
          case GATHER -> 28;
        };
    return CostEstimate.moving((double) rowBytes * cell.problem().n());
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    List<HostKeys> arguments = primitive.arguments(cell.problem().n(), inputs.seed());
    return new SingleCallWorkload() {
      /** Empty: the check recomputes the answer, which is quicker than reading it. */
      @Override
      public Serializable reference() {
        return "";
      }

      @Override
      public Output run(Backend backend, boolean resident, Stopwatch watch) {
        try (CallScope scope = new CallScope(backend, resident)) {
          List<KeyArray> placed = arguments.stream().map(scope::place).toList();
          HostKeys output =
              scope.time(
                  watch,
                  Span.TOTAL,
                  () -> primitive.run(backend, placed).asResident(new Lifetime("call")));
          return Output.exact(reference -> primitive.check(arguments, output));
        }
      }
    };
  }
}
