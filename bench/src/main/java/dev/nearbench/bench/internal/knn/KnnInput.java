package dev.nearbench.bench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;

/**
 * A cell's data and queries, and the checks of what any method finds among them.
 *
 * @param truth published neighbours, which grade an approximate result on all the queries
 */
public record KnnInput(
    Cell cell, Points data, Points queries, Optional<KnnReference.Answers> truth) {
  public static KnnInput of(Cell cell, Inputs inputs) {
    return new KnnInput(
        cell,
        inputs.data(cell.problem()),
        inputs.queries(cell.problem()),
        inputs.truth(cell.problem()));
  }

  /** Computes the right answer, as {@link Workload#reference} does. */
  public Serializable reference() {
    return new KnnReference(data, queries, metric())
        .answer(cell.problem().k(), PointProblems.knnSamples(cell.problem()));
  }

  /** Checks the result of an exact index. */
  Map<String, Double> check(Neighbors found, Serializable answers) {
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
