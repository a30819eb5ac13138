package dev.nearbench.bench.internal.knn;

import dev.nearbench.Points;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.knn.EffortSearch;
import dev.nearbench.internal.knn.Recall;
import dev.nearbench.reports.internal.model.Problem;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Finds a method's effort for any recall, on one problem's tuning queries. */
final class Tuner {
  private final Parameter effort;
  private final Problem problem;
  private final Map<String, String> otherParams;
  private final QueryBatches queries;
  private final KnnReference reference;
  private final KnnReference.Answers answers;
  private final Map<Integer, Recall> measured = new HashMap<>();

  /** {@code reference} has the tuning queries, and {@code truth} their neighbours. */
  Tuner(
      Parameter effort,
      Problem problem,
      Map<String, String> otherParams,
      Points queries,
      KnnReference reference,
      int[] truth) {
    if (queries.size() == 0) {
      throw new UnsupportedOperationException(
          "tuning to a recall needs two queries or more; give more, or set " + effort.name());
    }
    this.effort = effort;
    this.problem = problem;
    this.otherParams = otherParams;
    this.queries = GradedSearch.whole(queries);
    this.reference = reference.withQueries(queries);
    answers = GradedSearch.answers(truth, problem.k());
  }

  String parameter() {
    return effort.name();
  }

  /**
   * Returns the least effort that reaches a recall.
   *
   * @throws UnsupportedOperationException if no effort reaches it
   */
  int effortFor(double target, KnnMethod.Index index) {
    EffortSearch search =
        new EffortSearch(
            value -> measured.computeIfAbsent(value, unused -> measure(value, index)),
            effort.byDefault().matches("\\d{1,9}") ? Integer.parseInt(effort.byDefault()) : 1,
            Math.min(problem.n(), index.maxEffort()),
            problem.k());
    int least = search.least(target);
    double reached = search.recallAt(least).mean();
    if (reached < target) {
      throw new UnsupportedOperationException(
          String.format(
              Locale.ROOT,
              "its recall reaches only %.4f, with %s=%d",
              reached,
              effort.name(),
              least));
    }
    return least;
  }

  private Recall measure(int value, KnnMethod.Index index) {
    Map<String, String> params = new TreeMap<>(otherParams);
    params.put(effort.name(), Integer.toString(value));
    int[] ids = GradedSearch.untimed(index, reference, queries, problem.k(), params);
    return reference.grade(ids, answers).recall();
  }
}
