package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a kNN method's index, and searches it as each of the cells that share it says. */
public final class KnnWorkload implements Workload {
  private final Cell first;
  private final Inputs inputs;
  private final Algorithm algorithm;
  private final boolean exact;
  private final KnnMethod method;
  private final Points data;
  private final Metric metric;
  private final Map<Cell, Search> searches = new HashMap<>();
  private final Map<List<Object>, QuerySplit> splits = new HashMap<>();
  private final Map<List<Object>, Tuner> tuners = new HashMap<>();
  private final Map<Problem, QueryBatches> batches = new HashMap<>();
  private @Nullable KnnReference sharedReference;

  /** A cell's request, and the check of what it finds. */
  private record Search(
      KnnMethod.Request request, Function<KnnMethod.Found, Map<String, Double>> check) {}

  /** If {@code exact}, a missed neighbour is a wrong answer. Otherwise recall is measured. */
  public KnnWorkload(
      Cell first, Inputs inputs, Algorithm algorithm, boolean exact, KnnMethod method) {
    this.first = first;
    this.inputs = inputs;
    this.algorithm = algorithm;
    this.exact = exact;
    this.method = method;
    data = inputs.data(first.problem());
    metric = Metric.parse(first.problem().metric());
  }

  /** See {@link Family#referenceKey}. */
  public static List<Object> referenceKey(Cell cell, boolean exact) {
    return List.of(cell.problem().withoutParam(Problem.BATCH), exact, isTuned(cell));
  }

  /** See {@link Family#buildKey}. */
  public static Object buildKey(Cell cell, Algorithm algorithm) {
    Problem problem = cell.problem().withoutParam(Problem.BATCH);
    return List.of(
        cell.label(),
        List.of(problem.data(), problem.n(), problem.dim(), problem.metric(), problem.params()),
        new Method(
            algorithm.name(),
            cell.method().backend(),
            cell.method().threads(),
            algorithm.paramsOf(cell, false)));
  }

  @Override
  public Serializable reference() {
    Problem problem = first.problem();
    return exact
        ? referenceFor(inputs.queries(problem))
            .answer(problem.k(), PointProblems.knnSamples(problem))
        : GradedSearch.Truth.of(problem, inputs, data, split(first));
  }

  @Override
  public Built build(Backend backend, boolean resident, Stopwatch watch) {
    KnnMethod.Index index = method.build(backend, data, resident, watch);
    return new Built() {
      @Override
      public Output call(
          Cell cell, Serializable reference, boolean onBackend, Stopwatch callWatch) {
        Search search = searches.computeIfAbsent(cell, unused -> prepare(cell, reference, index));
        KnnMethod.Found found = index.search(search.request(), onBackend, callWatch);
        return unused -> {
          if (found instanceof KnnMethod.Ranked ranked) {
            ranked.modelCheck().run();
          }
          return search.check().apply(found);
        };
      }

      @Override
      public void close() {
        index.close();
      }

      @Override
      public OptionalLong closeAndMeasure() {
        return index.closeAndMeasure();
      }
    };
  }

  @Override
  public double maxRepeatedBuildMs() {
    return method.maxRepeatedBuildMs();
  }

  @Override
  public boolean hasResidentScope() {
    return method.hasResidentScope();
  }

  @Override
  public void close() {
    method.close();
  }

  private Search prepare(Cell cell, Serializable answers, KnnMethod.Index index) {
    QueryBatches queries =
        batches.computeIfAbsent(
            cell.problem(),
            problem ->
                new QueryBatches(
                    inputs.queries(problem), problem.batch().orElse(problem.queries())));
    KnnMethod.Request request =
        new KnnMethod.Request(queries, cell.problem().k(), algorithm.paramsOf(cell, true));
    KnnReference reference = referenceFor(queries.all());
    if (answers instanceof GradedSearch.Truth truth) {
      Optional<Tuner> tuner =
          algorithm
              .effort()
              .filter(effort -> isTuned(cell))
              .map(effort -> tuner(cell, effort, reference, truth));
      GradedSearch graded = new GradedSearch(split(cell), reference, truth, request, index, tuner);
      return new Search(graded.request(), graded::grade);
    }
    return new Search(
        request, found -> checkExact(reference, found, (KnnReference.Answers) answers));
  }

  private Map<String, Double> checkExact(
      KnnReference reference, KnnMethod.Found found, KnnReference.Answers answers) {
    if (found instanceof KnnMethod.Ranked ranked) {
      reference.check(ranked.neighbors(), answers);
    } else {
      reference.checkNearly(reference.ranked(found.ids(), answers.k(), metric), answers);
    }
    return Map.of(CellResult.RECALL, 1.0, CellResult.COMPARED, (double) answers.rows().size());
  }

  /** Cells that differ only in their recall or their batch share what was measured to tune them. */
  private Tuner tuner(
      Cell cell, Parameter effort, KnnReference reference, GradedSearch.Truth truth) {
    Map<String, String> others = algorithm.paramsOf(cell, true);
    others.remove(Parameter.RECALL.name());
    QuerySplit split = split(cell);
    return tuners.computeIfAbsent(
        List.of(referenceKey(cell, exact), others),
        unused ->
            new Tuner(
                effort,
                cell.problem(),
                others,
                split.select(split.tuning()),
                reference,
                truth.tuning()));
  }

  private QuerySplit split(Cell cell) {
    return splits.computeIfAbsent(
        referenceKey(cell, exact), unused -> QuerySplit.of(cell.problem(), inputs, isTuned(cell)));
  }

  private KnnReference referenceFor(Points queries) {
    sharedReference =
        sharedReference == null
            ? new KnnReference(data, queries, metric)
            : sharedReference.withQueries(queries);
    return sharedReference;
  }

  private static boolean isTuned(Cell cell) {
    return cell.method().params().containsKey(Parameter.RECALL.name());
  }
}
