package dev.nearbench.gpu.internal.bruteforce;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;

/**
 * Brute force for a few queries. The twenty launches of the filter's passes would take longer than
 * reading the data, so this scores every point exactly in one launch, and merges in a second.
 */
public record FewQueriesSearch(Gpu gpu, DeviceRows data, Metric metric) implements DeviceSearch {
  private static final int MAX_QUERIES = 8;
  private static final int MAX_K = 128;

  /** Above this many coordinates for all queries, the filter's smaller copy of the data wins. */
  private static final long MAX_COORDINATES = 1L << 28;

  /** The coordinates that the kernel reads of a row at a time. */
  private static final int DEPTH = 32;

  /** One group merges the partial results of a query, so they are kept this short. */
  private static final int MAX_PARTIAL_KEYS = 16_384;

  private static final int MAX_THREADS = 128;
  private static final int GROUPS_PER_UNIT = 4;

  /** Returns the kernel, for a device that allows groups of {@code groupLimit}. */
  public static Program program(int groupLimit, Score score) {
    return Program.of(
        "knn/stream.cl", Math.min(MAX_THREADS, Program.usualGroup(groupLimit)), score.define());
  }

  boolean suits(int queries, int k) {
    return queries <= MAX_QUERIES
        && k <= MAX_K
        && (long) queries * data.count() * Sizes.roundUp(data.dim(), DEPTH) <= MAX_COORDINATES;
  }

  @Override
  public void search(DeviceRows queries, int k, Buffer lists) {
    Program program = gpu.fit(limit -> program(limit, Score.of(metric)));
    int count = queries.count();
    int maxSplits = Math.min(MAX_PARTIAL_KEYS / k, Sizes.ceilDiv(data.count(), program.threads()));
    int splits = Sizes.clamp(GROUPS_PER_UNIT * gpu.info().computeUnits() / count, 1, maxSplits);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer partial = scratch.bytes((long) count * splits * k * Long.BYTES);
      gpu.launch(
          program,
          "stream_rows",
          count * splits,
          queries.buffer(),
          count,
          data.buffer(),
          data.count(),
          data.dim(),
          metric.p(),
          k,
          splits,
          partial);
      TopK.empty(gpu, lists, (long) count * k);
      new TopK(gpu, lists, 0, k)
          .mergeKeys(partial, count, splits * k, scratch.words(count, splits * k));
    }
  }
}
