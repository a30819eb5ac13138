package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.Recall;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reaches a recall in {@code knn}: calibrates an index on some of the user's queries, and measures
 * it on others.
 *
 * @param queries none for a self-join
 */
record RecallTuning(KnnIndex index, Points data, Optional<Points> queries, int k) {
  /**
   * With fewer queries than this, the data's own points calibrate the index, and all the queries
   * measure it.
   */
  private static final int MIN_SPLIT_QUERIES = 400;

  /**
   * The share of a query's exact search that an inverted file usually takes, with its overheads.
   */
  private static final double USUAL_SHARE = 0.2;

  /** The searches of a sample that calibrating and measuring take, in exact ones. */
  private static final int SAMPLE_SEARCHES = 3;

  // The multiply-adds that take as long as the first run of an index's further code.
  private static final double GPU_START_UP = 5e13;
  private static final double CORE_START_UP = 3e10;

  /** Returns whether building an inverted file is likely to be quicker than brute force. */
  static boolean repaysBuild(Backend backend, Points data, int queries, int k) {
    double startUp =
        backend.device().gpu() ? GPU_START_UP : CORE_START_UP * backend.device().computeUnits();
    double pairs =
        IvfType.pairsToBuild(data.size())
            + data.size()
                * (SAMPLE_SEARCHES * (double) Calibration.sampleSize(k) + USUAL_SHARE * queries);
    return pairs + startUp / data.dim() < (double) data.size() * queries;
  }

  /** Returns whether there is any query, and any point that a search could miss. */
  boolean isPossible() {
    return k >= 1 && k < data.size() && queries.orElse(data).size() > 0;
  }

  SearchOptions tune(double recall) {
    return half(queries.filter(all -> all.size() >= MIN_SPLIT_QUERIES), 0).optionsFor(recall);
  }

  /** Measures a search, and describes the outcome. */
  String report(SearchOptions options, IndexType type) {
    Calibration measured =
        queries
            .filter(all -> all.size() < MIN_SPLIT_QUERIES)
            .map(all -> Calibration.ofQueries(index, all, k))
            .orElseGet(() -> half(queries, 1));
    Recall recall = measured.recallWith(options);
    String effort =
        type.effort()
            .filter(parameter -> options.effort().isPresent())
            .map(parameter -> ", with " + parameter.name() + "=" + options.effort().getAsInt())
            .orElse("");
    return String.format(
        Locale.ROOT,
        "Approximate: recall %.4f (standard error %.4f) on %d queries, against exact search%s.",
        recall.mean(),
        recall.error(),
        measured.queries(),
        effort);
  }

  /** Takes every second row of a sample of some queries, or else of the data. */
  private Calibration half(Optional<Points> source, int parity) {
    int size = source.orElse(data).size();
    int[] sample = Seeds.sample(1, 0, size, Math.min(size, 2 * Calibration.sampleSize(k)));
    int[] rows =
        IntStream.range(0, sample.length)
            .filter(i -> i % 2 == parity)
            .map(i -> sample[i])
            .toArray();
    return source
        .map(all -> Calibration.ofQueries(index, SourcePoints.select(all, rows), k))
        .orElseGet(() -> Calibration.ofData(index, SourcePoints.of(data).sharedRows(), rows, k));
  }
}
