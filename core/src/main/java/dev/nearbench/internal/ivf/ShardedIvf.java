package dev.nearbench.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.shards.DeviceGroup;
import dev.nearbench.internal.shards.ShardBuilder;
import dev.nearbench.internal.shards.ShardedKnn;
import dev.nearbench.internal.shards.Shards;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * An inverted file in shards of consecutive ids. All have the same centres and probe the same
 * lists, so the answer is that of one engine.
 *
 * @param lists the list of each row
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ShardedIvf(Shards<IvfEngine> shards, int[] lists) implements IvfEngine {
  static IvfEngine of(
      DeviceGroup group,
      IntFunction<IvfEngine.Factory> engines,
      RowSource data,
      Metric metric,
      float[] centres,
      int[] lists) {
    int[] starts = new int[centres.length / data.dim() + 1];
    for (int list : lists) {
      starts[list + 1]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    Function<Boolean, ShardBuilder.Step<IvfEngine>> step =
        lean ->
            (device, rows, first) ->
                engines
                    .apply(device)
                    .of(
                        rows,
                        metric,
                        new IvfEngine.Lists(
                            centres,
                            Optional.of(Arrays.copyOfRange(lists, first, first + rows.count())),
                            Optional.of(starts),
                            lean));
    ShardBuilder<IvfEngine> builder =
        ShardBuilder.of(step.apply(false), engine -> engine.probing(1)).withLean(step.apply(true));
    return new ShardedIvf(Shards.of(group, data, builder), lists);
  }

  @Override
  public KnnEngine probing(int probes) {
    return new ShardedKnn<>(shards, visit -> visit.engine().probing(probes), true);
  }

  @Override
  public int[] lists() {
    return lists.clone();
  }
}
