package dev.nearbench.bench.internal.rival;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.RunInfo;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A Java library that is bundled as a rival. {@link Rivals} describes its parameters. */
interface JavaLibrary extends JavaMethod.Builder {
  RunInfo.Library version();

  default Optional<String> unsupportedReason(Problem problem) {
    return Optional.empty();
  }

  /** Returns a copy of a row, of unit length for the cosine, which is then a dot product. */
  static float[] vector(Points points, int row, Metric metric) {
    float[] vector = SourcePoints.of(points).sharedRows().copy(row, 1);
    if (metric.equals(Metric.COSINE)) {
      double squared = 0;
      for (float value : vector) {
        squared += (double) value * value;
      }
      double scale = 1 / Math.sqrt(squared);
      for (int axis = 0; axis < vector.length; axis++) {
        vector[axis] = (float) (vector[axis] * scale);
      }
    }
    return vector;
  }

  /** Searches for each query on some threads. A row that has fewer than k ids is padded. */
  static int[] searchEach(Workers workers, int queries, int k, IntFunction<IntStream> search) {
    int[] ids = new int[queries * k];
    Arrays.fill(ids, KnnReference.MISSING);
    workers.forBlocks(
        queries,
        1,
        (query, end) -> {
          int[] found = search.apply(query).limit(k).toArray();
          System.arraycopy(found, 0, ids, query * k, found.length);
        });
    return ids;
  }

  static int count(Map<String, String> parameters, String name) {
    return Quantities.count(name, Objects.requireNonNull(parameters.get(name)));
  }
}
