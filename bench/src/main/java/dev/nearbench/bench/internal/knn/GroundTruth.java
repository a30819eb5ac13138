package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.Variant;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.kdtree.KdTreeType;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Problem;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The true neighbours of many queries, which would take the independent reference too long. They
 * come from the data's file, from the cache or from our exact search, and the reference checks a
 * sample of them whichever it is.
 */
final class GroundTruth {
  private static final int CHECKED_QUERIES = 16;

  /** A k-d tree is quicker than brute force up to about this dimension. */
  private static final int MAX_TREE_DIM = 8;

  private final Problem problem;
  private final Inputs inputs;
  private final Points data;
  private final Metric metric;

  GroundTruth(Problem problem, Inputs inputs, Points data) {
    this.problem = problem;
    this.inputs = inputs;
    this.data = data;
    metric = Metric.parse(problem.metric());
  }

  /**
   * Refuses a user's ground truth that the reference contradicts, as one for another metric or
   * other data would be.
   */
  static void checkGiven(Problem problem, Inputs inputs) {
    if (inputs.truth(problem).isEmpty() || !inputs.isFirstUseOfFiles(problem)) {
      return;
    }
    GroundTruth truth = new GroundTruth(problem, inputs, inputs.data(problem));
    int[] all = IntStream.range(0, problem.queries()).toArray();
    if (truth.fromFile(all).filter(ids -> truth.isRight(inputs.queries(problem), ids)).isEmpty()) {
      throw new IllegalArgumentException(
          problem.params().get(Inputs.TRUTH)
              + " does not hold the nearest points in "
              + truth.metric
              + "; check --metric, --data and --query-file");
    }
  }

  /** Returns k ids, nearest first, for each of some queries of a pool. */
  int[] of(QuerySplit pool, int[] numbers) {
    Points queries = pool.select(numbers);
    return numbers.length == 0
        ? numbers
        : fromFile(numbers).filter(ids -> isRight(queries, ids)).orElseGet(() -> computed(queries));
  }

  private Optional<int[]> fromFile(int[] numbers) {
    return inputs
        .truth(problem)
        .map(
            truth ->
                IntStream.of(numbers)
                    .map(query -> query * truth.depth())
                    .flatMap(first -> Arrays.stream(truth.ids(), first, first + problem.k()))
                    .toArray());
  }

  private int[] computed(Points queries) {
    TruthCache cache = TruthCache.of(data, queries, metric, problem.k());
    Optional<int[]> cached = cache.read().filter(ids -> isRight(queries, ids));
    if (cached.isPresent()) {
      return cached.get();
    }
    int[] ids;
    try {
      ids = search(inputs.helperBackend(), queries);
    } catch (DeviceMemoryException | UnsupportedOperationException deviceCannot) {
      ids = search("cpu-parallel", queries);
    }
    check(queries, ids);
    cache.write(ids);
    return ids;
  }

  private int[] search(String backendName, Points queries) {
    boolean tree =
        data.dim() <= MAX_TREE_DIM
            && IndexCatalog.unsupportedReason(KdTreeType.INSTANCE, data.dim(), metric).isEmpty();
    try (Backend backend = Backends.open(backendName);
        KnnIndex index =
            tree ? backend.kdTree(data, metric, Variant.TUNED) : backend.bruteForce(data, metric)) {
      return index.search(queries, problem.k()).ids();
    }
  }

  private boolean isRight(Points queries, int[] ids) {
    try {
      check(queries, ids);
      return true;
    } catch (WrongAnswerException e) {
      return false;
    }
  }

  private void check(Points queries, int[] ids) {
    int k = problem.k();
    int[] sample = Distances.evenlySpaced(queries.size(), CHECKED_QUERIES).toArray();
    int[] sampled =
        IntStream.of(sample)
            .flatMap(query -> Arrays.stream(ids, query * k, (query + 1) * k))
            .toArray();
    KnnReference reference = new KnnReference(data, SourcePoints.select(queries, sample), metric);
    reference.checkNearly(reference.ranked(sampled, k, metric), reference.answer(k, sample.length));
  }
}
