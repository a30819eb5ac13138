package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.ResidentPoints;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.points.Measurable;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.HostPoints;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.knn.KnnEngine;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Brings data and queries to a {@link DeviceSearch}, and its results back. */
public final class GpuKnnEngine implements KnnEngine {
  private final Gpu gpu;
  private final Buffers owned;
  private final Metric metric;
  private final DeviceRows data;
  private final DeviceSearch method;

  /** Builds the index, whose buffers {@code owner} holds, during a turn on the device. */
  public GpuKnnEngine(
      Gpu gpu,
      Buffers owner,
      Points points,
      Metric metric,
      BiFunction<Buffers, DeviceRows, DeviceSearch> builder) {
    this.gpu = gpu;
    this.owned = owner;
    this.metric = metric;
    try (Buffers scratch = new Buffers(gpu)) {
      data = Measurable.of(gpu, owner, DeviceRows.of(gpu, scratch, points), metric, "data", 0);
    }
    method = builder.apply(owner, data);
  }

  @Override
  public long[] search(Points queries, int k) {
    if (queries instanceof ResidentPoints) {
      return readOnce(searchResident(queries, k));
    }
    // Queries and results pass through the device in batches, so only the heap limits their number.
    float[] coordinates = HostPoints.arrayOf(queries);
    long[] keys = new long[queries.size() * k];
    long bytesEach = 2L * data.dim() * Float.BYTES + (long) k * Long.BYTES;
    int batch = Sizes.clamp(gpu.scratchBytes() / 8 / bytesEach, 1, queries.size());
    return gpu.exclusively(
        () -> {
          for (int first = 0, count; first < queries.size(); first += count) {
            count = Math.min(batch, queries.size() - first);
            try (Buffers scratch = new Buffers(gpu)) {
              DeviceRows rows =
                  DeviceRows.upload(gpu, scratch, coordinates, data.dim(), first, count);
              gpu.download(
                  lists(scratch, measurable(scratch, rows, first), k), keys, first * k, count * k);
            }
          }
          return keys;
        });
  }

  @Override
  public Held<long[]> searchResident(Points queries, int k) {
    return resident(scratch -> measurable(scratch, DeviceRows.of(gpu, scratch, queries), 0), k);
  }

  @Override
  public long[] searchSelf(int k) {
    return readOnce(resident(scratch -> data, k));
  }

  @Override
  public void release() {
    owned.close();
  }

  private DeviceRows measurable(Buffers owner, DeviceRows queries, int firstRow) {
    return Measurable.of(gpu, owner, queries, metric, "queries", firstRow);
  }

  private Held<long[]> resident(Function<Buffers, DeviceRows> queries, int k) {
    return gpu.exclusively(
        () -> {
          try (Buffers scratch = new Buffers(gpu)) {
            DeviceRows rows = queries.apply(scratch);
            Buffer lists = lists(scratch, rows, k).share();
            return new Held<>(() -> read(lists, rows.count() * k), lists::close);
          }
        });
  }

  private Buffer lists(Buffers owner, DeviceRows queries, int k) {
    Buffer lists = owner.bytes((long) queries.count() * k * Long.BYTES);
    if (queries.count() > 0) {
      method.search(queries, k, lists);
    }
    return lists;
  }

  private long[] read(Buffer lists, int count) {
    long[] keys = new long[count];
    return gpu.exclusively(
        () -> {
          gpu.download(lists, keys, 0, count);
          return keys;
        });
  }

  private static long[] readOnce(Held<long[]> keys) {
    try {
      return keys.read().get();
    } finally {
      keys.release().run();
    }
  }
}
