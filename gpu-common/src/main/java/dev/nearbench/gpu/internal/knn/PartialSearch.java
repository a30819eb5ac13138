package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;

/** An exact search that may leave the queries which are hard for it to another method. */
@FunctionalInterface
public interface PartialSearch {
  /**
   * Does as {@link DeviceSearch#search}, but appends the number of each query that it does not
   * answer to {@code unanswered}, whose first word counts them.
   */
  void search(DeviceRows queries, int k, Buffer lists, Buffer unanswered);

  /** Searches, and returns how many queries were left. */
  default int countUnanswered(Gpu gpu, DeviceRows queries, int k) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer unanswered = LeftoverQueries.emptyList(gpu, scratch, queries.count());
      search(queries, k, scratch.bytes((long) queries.count() * k * Long.BYTES), unanswered);
      return gpu.readInt(unanswered);
    }
  }

  /** Returns the search that gives the queries which this one leaves to another. */
  default DeviceSearch orElse(Gpu gpu, DeviceSearch fallback) {
    return (queries, k, lists) -> {
      try (Buffers scratch = new Buffers(gpu)) {
        Buffer unanswered = LeftoverQueries.emptyList(gpu, scratch, queries.count());
        search(queries, k, lists, unanswered);
        long listBytes = (long) k * Long.BYTES;
        LeftoverQueries.forEachBatch(
            gpu,
            queries,
            unanswered,
            listBytes,
            (rows, picked) -> {
              try (Buffer answers = gpu.allocate(rows.count() * listBytes)) {
                fallback.search(rows, k, answers);
                RowMoves.scatter(gpu, answers, picked, 2L * k, lists);
              }
            });
      }
    };
  }
}
