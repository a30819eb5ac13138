package dev.nearbench.gpu.internal.store;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.primitives.TopK;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.Score;

/**
 * The candidates of {@code rows} queries from {@code first} on, as {@code length} 64-bit ids each.
 */
public record Shortlist(DeviceRows queries, int first, int rows, Buffer ids, int length) {
  /**
   * Queues the choice of each query's k nearest into lists that start at {@code firstList}, and are
   * empty.
   */
  void rerank(Gpu gpu, DeviceRows data, Metric metric, int k, Buffer lists, int firstList) {
    Program rerank = KnnPrograms.rerank(Score.of(metric));
    int splits = Sizes.clamp(length / 4 / rerank.threads(), 1, 256);
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer counts = scratch.words(rows, length);
      gpu.launch(
          rerank,
          "rerank",
          rows * splits,
          queries.buffer(),
          first,
          data.buffer(),
          data.count(),
          1,
          data.dim(),
          metric.p(),
          counts,
          ids,
          length,
          splits);
      new TopK(gpu, lists, firstList, k).mergeKeys(ids, rows, length, counts);
    }
  }
}
