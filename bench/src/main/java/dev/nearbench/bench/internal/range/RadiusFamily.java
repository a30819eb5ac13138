package dev.nearbench.bench.internal.range;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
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
import dev.nearbench.internal.range.Regions;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Listing or counting the points within a radius of each of a batch of queries. */
public final class RadiusFamily implements Family {
  private static final String SUFFIX = "-radius";

  static final Parameter RESULT =
      Parameter.choice(
          "result", Parameter.Role.PROBLEM, "what is asked of the balls", "lists", "counts");

  private static final List<Algorithm> ALGORITHMS =
      IndexCatalog.ALL.stream()
          .flatMap(type -> type.radiusSearch().map(search -> algorithmOf(type, search)).stream())
          .toList();

  /** Builds the index of one of this family's algorithms. */
  public static RadiusIndex build(
      Backend backend, String algorithm, Map<String, String> params, Points data, Metric metric) {
    return typeOf(algorithm)
        .radiusSearch()
        .orElseThrow()
        .builder()
        .build(backend, data, metric, params);
  }

  private static Algorithm algorithmOf(IndexType type, IndexType.RadiusSearch search) {
    List<Parameter> parameters =
        Stream.of(
                List.of(QueryRadius.RADIUS, RESULT),
                search.buildParameters(),
                List.of(DeviceParameters.SCRATCH, DeviceParameters.MEMORY),
                type.usesProductFilter()
                    ? List.of(DeviceParameters.TENSOR_CORES)
                    : List.<Parameter>of())
            .flatMap(List::stream)
            .toList();
    String metrics =
        PointProblems.metricNames(
            metric -> type.serves(metric) && Regions.unsupportedReason(metric).isEmpty());
    return new Algorithm(
            type.name() + SUFFIX,
            search.summary(),
            "exact; " + metrics,
            search.marksPhases(),
            parameters)
        .searching(type);
  }

  private static IndexType typeOf(String algorithm) {
    return IndexCatalog.named(algorithm.replace(SUFFIX, ""));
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
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return QueryRadius.withDefaults(asked, inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return PointProblems.unsupportedSearchReason(problem)
        .or(() -> Regions.unsupportedReason(Metric.parse(problem.metric())));
  }

  @Override
  public CostEstimate cost(Cell cell) {
    Problem problem = cell.problem();
    return CostEstimate.searching(
        problem,
        typeOf(cell.method().algorithm())
            .scoresPerPoint(problem.n(), problem.queries(), cell.params()),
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
        QueryRadius.of(cell.problem(), data, queries));
  }
}
