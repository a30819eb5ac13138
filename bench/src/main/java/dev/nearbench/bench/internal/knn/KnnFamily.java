package dev.nearbench.bench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.metric.ProductBound;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finding the k nearest points to each of a batch of queries. */
public final class KnnFamily implements Family {
  public static final String KIND = "knn";

  private static final List<Algorithm> ALGORITHMS =
      IndexCatalog.ALL.stream().map(KnnFamily::algorithmOf).toList();

  /** The rows of a file that are held out as queries where a recall is tuned and graded. */
  public static final int TUNED_QUERIES = QuerySplit.MAX_GRADED;

  private static Algorithm algorithmOf(IndexType type) {
    List<Parameter> parameters = new ArrayList<>(type.buildParameters());
    parameters.addAll(type.searchParameters());
    if (type.hybridBuild().isPresent()) {
      parameters.addAll(HybridParameters.ALL);
    }
    parameters.addAll(List.of(DeviceParameters.SCRATCH, DeviceParameters.MEMORY));
    if (type.usesProductFilter()) {
      parameters.add(DeviceParameters.TENSOR_CORES);
    }
    String limits =
        (type.exact() ? "exact" : "approximate")
            + "; k from 1 to n; "
            + PointProblems.metricNames(type::serves);
    return new Algorithm(
            type.name(), type.summary(), limits, type.marksPhases(), List.copyOf(parameters))
        .searching(type)
        .tunedBy(type.effort());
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
      GroundTruth.checkGiven(problem, inputs);
    }
    return problem;
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return PointProblems.unsupportedSearchReason(problem);
  }

  @Override
  public CostEstimate cost(Cell cell) {
    Problem problem = cell.problem();
    IndexType type = typeOf(cell);
    boolean tensor =
        type.usesProductFilter()
            && ProductBound.covers(Metric.parse(problem.metric()), problem.dim())
            && Boolean.parseBoolean(DeviceParameters.TENSOR_CORES.in(cell.params()));
    return CostEstimate.searching(
        problem, type.scoresPerPoint(problem.n(), problem.queries(), cell.params()), tensor);
  }

  @Override
  public Object referenceKey(Cell cell) {
    return KnnWorkload.referenceKey(cell, typeOf(cell).exact());
  }

  @Override
  public Object buildKey(Cell cell) {
    IndexType type = typeOf(cell);
    return type.searchParameters().isEmpty() ? cell : KnnWorkload.buildKey(cell, algorithmOf(type));
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    IndexType type = typeOf(cell);
    Algorithm algorithm = algorithmOf(type);
    KnnMethod method =
        new OwnMethod(
            type,
            Metric.parse(cell.problem().metric()),
            cell.problem().k(),
            algorithm.paramsOf(cell, false));
    return new KnnWorkload(cell, inputs, algorithm, type.exact(), method);
  }

  private static IndexType typeOf(Cell cell) {
    return IndexCatalog.named(cell.method().algorithm());
  }
}
