package dev.nearbench.gpu.internal.spatial;

import java.util.ArrayList;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.runtime.Gpu;
import java.util.List;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.Score;
/**
 * A low-dimensional index, as the kernels that include {@code spatial/walk.h} take it.
 *
 * @param arguments its {@code INDEX_PARAMETERS}
 */
public record DeviceIndex(WalkPrograms programs, List<Object> arguments) {
  /** Queues a kernel whose parameters go on with the queries, their order, and then some more. */
  void launch(Gpu gpu, Program program, String kernel, Batch batch, Object... more) {
    List<Object> all = new ArrayList<>(arguments);
    all.addAll(List.of(batch.queries().buffer(), dim(), batch.metric().p(), batch.order(), batch.count()));
    all.addAll(List.of(more));
    gpu.launch(program, kernel, WalkPrograms.groups(program, batch.count()), all.toArray());
  }

  /** Queues the ordering of {@code count} queries from {@code first} on. */
  Batch batch(Gpu gpu, Buffers scratch, DeviceRows queries, Metric metric, int first, int count) {
    return new Batch(queries, metric, Orders.local(gpu, scratch, queries, dim(), first, count), count);
  }

  /** Returns kNN by one walk for each query, which prunes by the k-th key so far. */
  public DeviceSearch nearest(Gpu gpu, Metric metric) {
    return (queries, k, lists) -> {
      try (Buffers scratch = new Buffers(gpu)) {
        Batch batch = batch(gpu, scratch, queries, metric, 0, queries.count());
        launch(gpu, programs.nearest(Score.of(metric), k), "find_nearest", batch, k, lists);
      }
    };
  }

  /** Returns range queries by one walk to count and another to list. */
  public Matcher.Method ranges(Gpu gpu) {
    return (scratch, queries, regions) -> {
      Buffer limit = scratch.bytes(Long.BYTES);
      gpu.upload(new long[] {regions.limit()}, 0, 1, limit);
      return new WalkMatcher(
          gpu,
          this,
          programs.range(Score.of(regions.metric()), regions.windows()),
          batch(gpu, scratch, queries, regions.metric(), 0, queries.count()),
          limit,
          0);
    };
  }

  private int dim() {
    return programs.layout().dim();
  }

  /** The {@code count} queries that an order names. */
  record Batch(DeviceRows queries, Metric metric, Buffer order, int count) {}
}
