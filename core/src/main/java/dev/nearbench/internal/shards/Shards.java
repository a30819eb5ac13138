package dev.nearbench.internal.shards;

import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * The engines of one index on a group of devices. If it fits each device, each holds a replica and
 * takes a share of the queries. Otherwise each takes a share of the rows, and all the queries.
 */
public final class Shards<E> {
  private final DeviceGroup group;
  private final ShardBuilder<E> builder;
  private final IndexRows data;
  private final boolean replicated;
  private final List<DeviceShards<E>> devices;

  /**
   * One engine's part in a search.
   *
   * @param first the id in the index of the engine's first row
   * @param count the engine's rows
   * @param firstQuery the caller's number for the first of the queries
   */
  public record Visit<E>(E engine, int first, int count, RowSource queries, int firstQuery) {}

  private Shards(DeviceGroup group, RowSource rows, ShardBuilder<E> builder, boolean replicated) {
    this.group = group;
    this.builder = builder;
    this.replicated = replicated;
    data = new IndexRows(forDevices(rows));
    devices =
        IntStream.range(0, group.size())
            .mapToObj(device -> new DeviceShards<>(group.memory(device), device, builder, data))
            .toList();
  }

  /** Builds an index whose rows can be divided anywhere. */
  public static <E> Shards<E> of(DeviceGroup group, RowSource rows, ShardBuilder<E> builder) {
    int size = rows.count();
    boolean replicated = group.size() == 1 || size <= group.fittingRows(rows.dim());
    int[] shares = replicated ? new int[0] : group.shares(size);
    return new Shards<>(group, rows, builder, replicated)
        .build(
            (shards, device) -> {
              if (replicated) {
                shards.place(0, size);
              } else if (shares[device] < shares[device + 1]) {
                shards.place(shares[device], shares[device + 1]);
              }
            });
  }

  /** Builds replicas of an index whose shards are given: the first row of each, and then n. */
  public static <E> Shards<E> fixed(
      DeviceGroup group, RowSource rows, ShardBuilder<E> builder, int[] bounds) {
    return new Shards<>(group, rows, builder, true)
        .build((shards, device) -> shards.placeFixed(bounds));
  }

  /** Builds replicas of an index that cannot be divided. */
  public static <E> Shards<E> whole(DeviceGroup group, RowSource rows, ShardBuilder<E> builder) {
    return new Shards<>(group, rows, builder, true)
        .build((shards, device) -> shards.keep(0, rows.count(), false));
  }

  /** Returns the engine, if there is just one and it is kept, so that it can be used directly. */
  public Optional<E> only() {
    return devices.size() == 1 && devices.get(0).kept().size() == 1 && data.retained().isEmpty()
        ? Optional.of(firstKept())
        : Optional.empty();
  }

  /** Returns the first device's first engine, which must be kept. */
  public E firstKept() {
    return devices.get(0).kept().get(0).engine();
  }

  /**
   * Makes every visit of a search, and merges the results one at a time.
   *
   * @param search may run on several threads at once
   */
  <R> void search(RowSource queries, Function<Visit<E>, R> search, BiConsumer<Visit<E>, R> merge) {
    if (queries.size() == 0) {
      return;
    }
    RowSource rows = forDevices(queries);
    int[] shares = group.shares(rows.count());
    Object merging = new Object();
    group.forEach(
        device -> {
          int first = replicated ? shares[device] : 0;
          int end = replicated ? shares[device + 1] : rows.count();
          if (first == end) {
            return;
          }
          RowSource own = rows.slice(first, end - first);
          devices
              .get(device)
              .forEach(
                  shard -> {
                    Visit<E> visit =
                        new Visit<>(shard.engine(), shard.first(), shard.count(), own, first);
                    R found =
                        BadRowException.numberingFrom(
                            shard.first(), first, () -> search.apply(visit));
                    synchronized (merging) {
                      merge.accept(visit, found);
                    }
                  });
        });
  }

  Workers workers() {
    return group.workers();
  }

  /** Returns the indexed points in the order of their ids. */
  RowSource rows() {
    return data.retained()
        .orElseGet(
            () ->
                JoinedRows.of(
                    devices.stream()
                        .limit(replicated ? 1 : devices.size())
                        .flatMap(device -> device.kept().stream())
                        .map(shard -> builder.rows().apply(shard.engine()))
                        .toList()));
  }

  void release() {
    devices.forEach(DeviceShards::release);
  }

  private Shards<E> build(ObjIntConsumer<DeviceShards<E>> placement) {
    boolean built = false;
    try {
      group.forEach(device -> placement.accept(devices.get(device), device));
      data.endBuild();
      built = true;
      return this;
    } finally {
      if (!built) {
        release();
      }
    }
  }

  /** Two devices that each read rows from the other, during its own turn, would deadlock. */
  private RowSource forDevices(RowSource rows) {
    return group.size() == 1 || rows.isOnHost() ? rows : JoinedRows.copyOf(rows);
  }
}
