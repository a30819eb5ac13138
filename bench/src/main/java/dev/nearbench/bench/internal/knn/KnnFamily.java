package dev.nearbench.bench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finding the k nearest points to each of a batch of queries. */
public final class KnnFamily implements Family {
  public static final String KIND = "knn";

  private static final List<Algorithm> ALGORITHMS =
      IndexCatalog.ALL.stream().map(KnnFamily::algorithmOf).toList();

  private static final int CHECKED_TRUTHS = 8;

  private static Algorithm algorithmOf(IndexType type) {
    List<Parameter> parameters = new ArrayList<>(type.buildParameters());
    parameters.addAll(type.searchParameters());
    if (type.hybridBuild().isPresent()) {
      parameters.addAll(HybridParameters.ALL);
    }
    parameters.add(DeviceParameters.SCRATCH);
    if (type.usesProductFilter()) {
      parameters.add(DeviceParameters.TENSOR_CORES);
    }
    String limits =
        (type.exact() ? "exact" : "approximate")
            + "; k from 1 to n; "
            + PointProblems.metricNames(type::serves);
    return new Algorithm(
            type.name(), type.summary(), limits, type.marksPhases(), List.copyOf(parameters))
        .searching(type);
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    Problem problem =
        PointProblems.withDefaults(asked, PointProblems.orDefault(asked.k(), 10), inputs);
    if (problem.params().containsKey(Inputs.TRUTH)) {
      checkTruth(problem, inputs);
    }
    return problem;
  }

  /**
   * Refuses a user's ground truth that the reference contradicts, as one for another metric or
   * other data would be.
   */
  private static void checkTruth(Problem problem, Inputs inputs) {
    inputs
        .truth(problem)
        .ifPresent(
            truth -> {
              int[] sample = Distances.evenlySpaced(problem.queries(), CHECKED_TRUTHS).toArray();
              Metric metric = Metric.parse(problem.metric());
              Points asked =
                  new SourcePoints(
                      SourcePoints.of(inputs.queries(problem)).sharedRows().select(sample),
                      RowMetadata.NONE);
              KnnReference reference = new KnnReference(inputs.data(problem), asked, metric);
              int[] ids =
                  IntStream.of(sample)
                      .flatMap(query -> IntStream.of(truth.rows().get(query).ids()))
                      .toArray();
              try {
                reference.checkNearly(
                    reference.ranked(ids, problem.k(), metric),
                    reference.answer(problem.k(), sample.length));
              } catch (WrongAnswerException e) {
                throw new IllegalArgumentException(
                    problem.params().get(Inputs.TRUTH)
                        + " does not hold the nearest points in "
                        + metric
                        + "; check --metric, --data and --query-file",
                    e);
              }
            });
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return PointProblems.unsupportedReason(problem);
  }

  @Override
  public CostEstimate cost(Cell cell) {
    Problem problem = cell.problem();
    IndexType type = IndexCatalog.named(cell.method().algorithm());
    boolean tensor =
        type.usesProductFilter()
            && ProductBound.covers(Metric.parse(problem.metric()), problem.dim())
            && Boolean.parseBoolean(DeviceParameters.TENSOR_CORES.in(cell.params()));
    return CostEstimate.searching(
        problem, type.scoresPerPoint(problem.n(), problem.queries(), cell.params()), tensor);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    return new KnnWorkload(
        KnnInput.of(cell, inputs), IndexCatalog.named(cell.method().algorithm()));
  }
}
