package dev.nearbench.bench.internal.cli;

import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.reports.internal.model.Formats;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The recall of {@code knn} against the neighbours that came in its file, gathered part by part.
 */
final class PublishedRecall {
  private final Dataset input;
  private final Dataset.Truth truth;
  private final int k;
  private @Nullable KnnReference reference;
  private double sum;

  private PublishedRecall(Dataset input, Dataset.Truth truth, int k) {
    this.input = input;
    this.truth = truth;
    this.k = k;
  }

  /** Returns none unless the file has k neighbours for each query. */
  static Optional<PublishedRecall> of(Dataset input, int k) {
    return input
        .truth()
        .filter(truth -> k <= truth.depth())
        .map(truth -> new PublishedRecall(input, truth, k));
  }

  /**
   * Takes the queries from {@code first} on, and counts the neighbours that are no farther than the
   * file's k-th, by the reference's distances.
   */
  void add(int first, Neighbors found) {
    int count = found.queries();
    Points queries = SourcePoints.slice(input.queries().orElseThrow(), first, count);
    reference =
        reference == null
            ? new KnnReference(input.data().points(), queries, input.metric())
            : reference.withQueries(queries);
    int[] ids =
        Arrays.copyOfRange(truth.ids(), first * truth.depth(), (first + count) * truth.depth());
    KnnReference.Answers answers =
        KnnReference.Answers.published(ids, truth.depth(), count, k).orElseThrow();
    Neighbors graded = found.isFloat64() ? reference.ranked(found.ids(), k, input.metric()) : found;
    sum += count * reference.grade(graded, answers).recall().mean();
  }

  String describe() {
    return "Recall against the file's neighbours: "
        + Formats.decimal(sum / input.queries().orElseThrow().size());
  }
}
