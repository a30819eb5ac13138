package dev.nearbench.bench.internal.rival;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.knn.KnnMethod;
import dev.nearbench.bench.internal.knn.KnnWorkload;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An outside kNN method, bundled or a user's, on the problems of {@link KnnFamily}. */
final class KnnRival implements Family {
  private final KnnFamily base = new KnnFamily();
  private final MethodDescription description;
  private final Algorithm algorithm;
  private final Source source;

  /** Where the method's code is. */
  interface Source {
    /** Returns what keeps it from running here, or on a problem. */
    default Optional<String> unsupportedReason(Problem problem) {
      return Optional.empty();
    }

    Optional<RunInfo.Library> library();

    KnnMethod method(Cell cell, Map<String, String> buildParams);
  }

  /** {@code needs} says what must be installed, for {@code nearbench algorithms}. */
  KnnRival(MethodDescription description, String summary, String needs, Source source) {
    this.description = description;
    this.source = source;
    algorithm = description.toAlgorithm(summary, needs);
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
    List<String> metrics = description.metrics();
    return base.unsupportedReason(problem)
        .or(
            () ->
                metrics.isEmpty() || metrics.contains(problem.metric())
                    ? source.unsupportedReason(problem)
                    : Optional.of(
                        algorithm.name()
                            + " is measured in "
                            + String.join(", ", metrics)
                            + " only"));
  }

  @Override
  public CostEstimate cost(Cell cell) {
    return CostEstimate.searching(
        cell.problem(), cell.method().scans() ? cell.problem().queries() : 0, false);
  }

  @Override
  public Object referenceKey(Cell cell) {
    return KnnWorkload.referenceKey(cell, description.exact());
  }

  @Override
  public Object buildKey(Cell cell) {
    return KnnWorkload.buildKey(cell, algorithm);
  }

  @Override
  public Optional<RunInfo.Library> library() {
    return source.library();
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new KnnWorkload(
        cell,
        inputs,
        algorithm,
        description.exact(),
        source.method(cell, algorithm.paramsOf(cell, false)));
  }
}
