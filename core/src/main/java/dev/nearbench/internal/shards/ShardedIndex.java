package dev.nearbench.internal.shards;

import dev.nearbench.Metric;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.IntFunction;

/** Spreads any index whose shards are simply indexes of the same kind. */
public record ShardedIndex(DeviceGroup group, IntFunction<IndexEngines.Builder> onDevice)
    implements IndexEngines.Builder {
  @Override
  public IndexEngines apply(RowSource data, Metric metric) {
    Shards<IndexEngines> shards =
        Shards.of(
            group,
            data,
            new ShardBuilder<>(
                (device, rows, first) -> onDevice.apply(device).apply(rows, metric),
                Optional.empty(),
                IndexEngines::rows,
                IndexEngines::release));
    return shards
        .only()
        .orElseGet(
            () ->
                IndexEngines.of(
                    new ShardedKnn<>(shards, visit -> visit.engine().knn(), false),
                    new ShardedRanges(shards)));
  }
}
