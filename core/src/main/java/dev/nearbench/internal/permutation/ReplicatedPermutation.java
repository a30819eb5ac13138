package dev.nearbench.internal.permutation;

import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.shards.DeviceGroup;
import dev.nearbench.internal.shards.ShardBuilder;
import dev.nearbench.internal.shards.ShardedKnn;
import dev.nearbench.internal.shards.Shards;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;

/** A permutation index of which each of several devices holds a replica. */
public record ReplicatedPermutation(Shards<PermutationEngine> replicas)
    implements PermutationEngine {
  /** {@code builder} takes a device's number and the rows. */
  public static PermutationEngine of(
      DeviceGroup group,
      RowSource data,
      BiFunction<Integer, RowSource, PermutationEngine> builder) {
    return new ReplicatedPermutation(
        Shards.whole(
            group,
            data,
            ShardBuilder.of(
                (device, rows, first) -> builder.apply(device, rows),
                engine -> engine.searching(k -> k))));
  }

  @Override
  public KnnEngine searching(IntUnaryOperator candidates) {
    return new ShardedKnn<>(replicas, visit -> visit.engine().searching(candidates), false);
  }

  @Override
  public PrefixTable table() {
    return replicas.firstKept().table();
  }
}
