package dev.nearbench.bench.internal.knn;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Residents;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;

/**
 * Builds an index and searches it once.
 *
 * @param truth published neighbours, which grade an approximate result on all the queries
 */
public record KnnWorkload(
    Cell cell, Points data, Points queries, Optional<KnnReference.Answers> truth)
    implements Workload {
  public static KnnWorkload of(Cell cell, Inputs inputs) {
    return new KnnWorkload(
        cell,
        inputs.data(cell.problem()),
        inputs.queries(cell.problem()),
        inputs.truth(cell.problem()));
  }

  @Override
  public Serializable reference() {
    return new KnnReference(data, queries, metric())
        .answer(cell.problem().k(), PointProblems.knnSamples(cell.problem()));
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    int k = cell.problem().k();
    Metric metric = metric();
    Map<String, String> params = cell.params();
    try (Residents inputs = new Residents(backend, resident)) {
      Points points = inputs.place(data);
      Points asked = inputs.place(queries);
      try (KnnIndex index =
          watch.time(
              Span.BUILD,
              () -> KnnFamily.build(backend, cell.method().algorithm(), params, points, metric))) {
        Neighbors found =
            inputs.query(watch, () -> index.searchResident(asked, k), () -> index.search(asked, k));
        return reference -> check(found, reference);
      }
    }
  }

  private Map<String, Double> check(Neighbors found, Serializable answers) {
    if (!KnnFamily.isExact(cell.method().algorithm())) {
      return grade(found, answers);
    }
    new KnnReference(data, queries, metric()).check(found, (KnnReference.Answers) answers);
    return exact((KnnReference.Answers) answers);
  }

  /** Checks the ids that a rival found. */
  public Map<String, Double> checkIds(int[] ids, boolean exact, Serializable answers) {
    KnnReference reference = new KnnReference(data, queries, metric());
    Neighbors found = reference.ranked(ids, cell.problem().k(), metric());
    if (!exact) {
      return grade(found, answers);
    }
    reference.checkNearly(found, (KnnReference.Answers) answers);
    return exact((KnnReference.Answers) answers);
  }

  /** Returns the measures of an approximate result. */
  public Map<String, Double> grade(Neighbors found, Serializable answers) {
    KnnReference.Answers right = truth.orElse((KnnReference.Answers) answers);
    KnnReference.Accuracy accuracy = new KnnReference(data, queries, metric()).grade(found, right);
    return Map.of(
        CellResult.RECALL,
        accuracy.recall(),
        CellResult.DISTANCE_RATIO,
        accuracy.distanceRatio(),
        CellResult.COMPARED,
        (double) right.rows().size());
  }

  private static Map<String, Double> exact(KnnReference.Answers right) {
    return Map.of(CellResult.RECALL, 1.0, CellResult.COMPARED, (double) right.rows().size());
  }

  public Metric metric() {
    return Metric.parse(cell.problem().metric());
  }
}
