package dev.nearbench.bench.internal.knn;

import static java.util.Objects.requireNonNull;

import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Problem;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;

/**
 * An approximate cell. Its first call, before the timer starts, tunes the effort if a recall is
 * asked for and searches for the extra queries that are graded.
 */
final class GradedSearch {
  private final QuerySplit split;
  private final KnnReference reference;
  private final Truth truth;
  private final int k;
  private final Map<String, Double> tuned = new HashMap<>();
  private final KnnMethod.Request request;
  private final int[] extraIds;

  /** The true neighbours of the graded and of the tuning queries of a {@link QuerySplit}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Truth(int[] graded, int[] tuning) implements Serializable {
    static Truth of(Problem problem, Inputs inputs, Points data, QuerySplit split) {
      GroundTruth source = new GroundTruth(problem, inputs, data);
      return new Truth(source.of(split, split.allGraded()), source.of(split, split.tuning()));
    }
  }

  /**
   * Prepares a cell.
   *
   * @param reference has the data, and the timed queries
   * @param asked has the cell's search parameters, perhaps with a recall in place of the effort
   * @param tuner present if it has a recall
   */
  GradedSearch(
      QuerySplit split,
      KnnReference reference,
      Truth truth,
      KnnMethod.Request asked,
      KnnMethod.Index index,
      Optional<Tuner> tuner) {
    this.split = split;
    this.reference = reference;
    this.truth = truth;
    k = asked.k();
    Map<String, String> params = new TreeMap<>(asked.params());
    String target = params.remove(Parameter.RECALL.name());
    tuner.ifPresent(
        each -> {
          int effort = each.effortFor(Double.parseDouble(requireNonNull(target)), index);
          params.put(each.parameter(), Integer.toString(effort));
          tuned.put(CellResult.TUNED + each.parameter(), (double) effort);
        });
    request = new KnnMethod.Request(asked.queries(), k, params);
    extraIds =
        split.extra().length == 0
            ? new int[0]
            : untimed(index, reference, whole(split.select(split.extra())), k, params);
  }

  KnnMethod.Request request() {
    return request;
  }

  /** Checks that a result is well formed, and returns its measures. */
  Map<String, Double> grade(KnnMethod.Found found) {
    IntBinaryOperator timed;
    if (found instanceof KnnMethod.Ranked ranked) {
      reference.checkConsistent(ranked.neighbors(), new KnnReference.Answers(k, List.of()));
      timed = ranked.neighbors()::id;
    } else {
      int[] all = found.ids();
      reference.checkPaddedIds(all, k);
      timed = (query, rank) -> all[query * k + rank];
    }
    int[] graded = split.allGraded();
    int[] ids = new int[graded.length * k];
    int timedLength = ids.length - extraIds.length;
    Arrays.setAll(
        ids,
        at ->
            at < timedLength
                ? timed.applyAsInt(graded[at / k], at % k)
                : extraIds[at - timedLength]);
    KnnReference.Accuracy accuracy =
        reference.withQueries(split.select(graded)).grade(ids, answers(truth.graded(), k));
    Map<String, Double> measures = new HashMap<>(tuned);
    measures.put(CellResult.RECALL, accuracy.recall().mean());
    measures.put(CellResult.RECALL_ERROR, accuracy.recall().error());
    measures.put(CellResult.DISTANCE_RATIO, accuracy.distanceRatio());
    measures.put(CellResult.COMPARED, (double) graded.length);
    return measures;
  }

  static QueryBatches whole(Points queries) {
    return new QueryBatches(queries, queries.size());
  }

  /** Searches outside the timer, and returns ids that are safe to grade. */
  static int[] untimed(
      KnnMethod.Index index,
      KnnReference reference,
      QueryBatches queries,
      int k,
      Map<String, String> params) {
    int[] ids =
        index.search(new KnnMethod.Request(queries, k, params), false, new Stopwatch()).ids();
    reference.withQueries(queries.all()).checkPaddedIds(ids, k);
    return ids;
  }

  static KnnReference.Answers answers(int[] ids, int k) {
    return KnnReference.Answers.published(ids, k, ids.length / k, k).orElseThrow();
  }
}
