package dev.nearbench.bench.internal.cli;

import dev.nearbench.KnnIndex;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.Recall;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reaches a recall in {@code knn}: calibrates an index on some of the user's queries, and measures
 * it on others.
 */
final class RecallTuning {
  /**
   * With fewer queries than this, all of them calibrate the index, so its recall on them is known.
   */
  private static final int MIN_SPLIT_QUERIES = 400;

  private final KnnIndex index;
  private final Points data;
  private final Optional<Points> queries;
  private final int k;
  private final Map<Integer, Calibration> samples = new HashMap<>();

  /** A self-join has no {@code queries}. */
  RecallTuning(KnnIndex index, Points data, Optional<Points> queries, int k) {
    this.index = index;
    this.data = data;
    this.queries = queries;
    this.k = k;
  }

  /** Returns whether there is any query, and any point that a search could miss. */
  boolean isPossible() {
    return k >= 1 && k < data.size() && queries.orElse(data).size() > 0;
  }

  SearchOptions tune(double recall) {
    return sample(0).optionsFor(recall);
  }

  /** Measures a search, and describes the outcome. */
  String report(SearchOptions options, IndexType type) {
    Calibration measured = sample(1);
    Recall recall = measured.recallWith(options);
    String effort =
        type.effort()
            .filter(parameter -> options.effort().isPresent())
            .map(parameter -> ", with " + parameter.name() + "=" + options.effort().getAsInt())
            .orElse("");
    return String.format(
        Locale.ROOT,
        "Approximate: recall %.4f on %s, against exact search%s.",
        recall.mean(),
        fewQueries().isPresent()
            ? "all the queries"
            : String.format(
                Locale.ROOT,
                "%d queries (standard error %.4f)",
                measured.queries(),
                recall.error()),
        effort);
  }

  private Optional<Points> fewQueries() {
    return queries.filter(all -> all.size() < MIN_SPLIT_QUERIES);
  }

  private Calibration sample(int parity) {
    return samples.computeIfAbsent(fewQueries().isPresent() ? 0 : parity, this::draw);
  }

  /** Takes every second row of a sample of the queries, or else of the data. */
  private Calibration draw(int parity) {
    if (fewQueries().isPresent()) {
      return Calibration.ofQueries(index, fewQueries().get(), k);
    }
    int size = queries.orElse(data).size();
    int[] sample = Seeds.sample(1, 0, size, Math.min(size, 2 * Calibration.sampleSize(k)));
    int[] rows =
        IntStream.range(0, sample.length)
            .filter(i -> i % 2 == parity)
            .map(i -> sample[i])
            .toArray();
    return queries
        .map(all -> Calibration.ofQueries(index, SourcePoints.select(all, rows), k))
        .orElseGet(() -> Calibration.ofData(index, SourcePoints.of(data).sharedRows(), rows, k));
  }
}
