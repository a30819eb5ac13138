package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.Measurable;
import dev.nearbench.gpu.internal.points.QueryBatches;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import java.util.function.Function;

/** Brings queries to a {@link DeviceSearch}, and its results back. */
public record Searcher(Gpu gpu, Metric metric, DeviceSearch method) {
  public LongPages search(Points queries, int k) {
    LongPages keys = LongPages.unfilled(queries.size() * k);
    QueryBatches.forEach(
        gpu,
        queries,
        (long) k * Long.BYTES,
        (scratch, batch, first) ->
            gpu.download(
                () -> lists(scratch, measurable(scratch, batch, first), k),
                keys,
                first * k,
                batch.count() * k));
    return keys;
  }

  public Held<LongPages> searchResident(Points queries, int k) {
    return resident(scratch -> measurable(scratch, DeviceRows.of(gpu, scratch, queries), 0), k);
  }

  /** Searches with queries that are checked. */
  Held<LongPages> resident(Function<Buffers, DeviceRows> queries, int k) {
    return gpu.keeping(
        owner -> {
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceRows rows = queries.apply(scratch);
            Buffer lists = lists(owner, rows, k);
            return new Held<>(
                () -> gpu.exclusively(() -> gpu.readPages(lists, rows.count() * k)), owner::close);
          }
        });
  }

  private DeviceRows measurable(Buffers owner, DeviceRows queries, int firstRow) {
    return Measurable.of(gpu, owner, queries, metric, "queries", firstRow);
  }

  private Buffer lists(Buffers owner, DeviceRows queries, int k) {
    Buffer lists = owner.bytes((long) queries.count() * k * Long.BYTES);
    if (queries.count() > 0) {
      method.search(queries, k, lists);
    }
    return lists;
  }
}
