package dev.nearbench.internal.shards;

import dev.nearbench.DeviceInfo;
import dev.nearbench.Metric;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.devices.Concurrently;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * The devices of a backend, and their shares of any work. The first works on the caller's thread.
 */
public final class DeviceGroup {
  private static final int PROBE_DIM = 64;
  private static final int PROBE_ROWS = 1 << 16;
  private static final int MAX_PROBE_QUERIES = 1 << 16;
  private static final long PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final List<Member> members;
  private final Workers workers;
  private double[] speeds = {};

  /** A device, and how it builds the exact index by which its speed is measured. */
  public record Member(
      DeviceInfo info, DeviceMemory memory, BiFunction<RowSource, Metric, KnnEngine> bruteForce) {}

  /** Work on rows that begin at the id {@code first}, and are on a device or on their way to it. */
  @FunctionalInterface
  public interface Pass {
    void take(int device, RowSource rows, int first);
  }

  /** The workers merge the devices' answers. */
  public DeviceGroup(List<Member> members, Workers workers) {
    this.members = members;
    this.workers = workers;
  }

  /** Describes some devices as one. */
  public static DeviceInfo describe(List<DeviceInfo> devices) {
    return new DeviceInfo(
        devices.stream().map(DeviceInfo::name).collect(Collectors.joining(" + ")),
        devices.stream().anyMatch(DeviceInfo::gpu),
        devices.stream().mapToInt(DeviceInfo::computeUnits).sum(),
        devices.stream().mapToLong(DeviceInfo::memoryBytes).sum(),
        devices.stream().map(DeviceInfo::driver).distinct().collect(Collectors.joining(" + ")));
  }

  public int size() {
    return members.size();
  }

  public DeviceMemory memory(int device) {
    return members.get(device).memory();
  }

  Workers workers() {
    return workers;
  }

  /** Returns whether there is one device, and one engine on it will surely hold these rows. */
  public boolean fitsAlone(RowSource rows) {
    return size() == 1
        && (memory(0).holds(rows)
            ? rows.parts().size() == 1
            : rows.size() <= fittingRows(rows.dim()));
  }

  /** Returns how many rows surely fit one index on each of the devices. */
  public int fittingRows(int dim) {
    return members.stream().mapToInt(each -> each.memory().fittingRows(dim)).min().orElseThrow();
  }

  /** Returns whether the devices can probably keep an index of so many rows, and stream none. */
  public boolean keeps(int rows, int dim) {
    return rows
        <= members.stream()
            .mapToLong(each -> each.memory().freeBytes() / each.memory().keptBytes(dim))
            .sum();
  }

  /** Gives every row to one device, once. */
  public void pass(RowSource rows, Pass pass) {
    int[] shares = shares(rows.count());
    forEach(
        device -> {
          DeviceMemory memory = memory(device);
          RowStream.forEach(
              memory,
              rows,
              size() == 1 && memory.holds(rows)
                  ? RowStream.boundsOfParts(rows)
                  : Sizes.evenBounds(
                      shares[device],
                      shares[device + 1],
                      RowStream.window(memory, memory.freeBytes(), rows.dim())),
              (window, first) ->
                  BadRowException.numberingFrom(
                      first,
                      () -> {
                        pass.take(device, window, first);
                        return window;
                      }));
        });
  }

  void forEach(IntConsumer job) {
    Concurrently.run(size(), job, () -> {});
  }

  /** Divides items by the devices' speeds. Returns each one's first item, and then the count. */
  int[] shares(int count) {
    int[] bounds = new int[size() + 1];
    double[] each = size() == 1 ? new double[] {1} : speeds();
    double total = DoubleStream.of(each).sum();
    double before = 0;
    for (int device = 1; device < size(); device++) {
      before += each[device - 1];
      bounds[device] = (int) Math.round(count * (before / total));
    }
    bounds[size()] = count;
    return bounds;
  }

  /** Devices of one model get one speed, and need no measuring if there is no other. */
  private synchronized double[] speeds() {
    if (speeds.length == 0) {
      boolean alike = members.stream().map(Member::info).distinct().count() == 1;
      Map<DeviceInfo, Double> byModel = new HashMap<>();
      speeds =
          members.stream()
              .mapToDouble(
                  each -> alike ? 1 : byModel.computeIfAbsent(each.info(), model -> measure(each)))
              .toArray();
    }
    return speeds;
  }

  /** Returns the pairs that brute force scores in a nanosecond, in batches long enough to time. */
  private static double measure(Member member) {
    float[] values = new float[PROBE_ROWS * PROBE_DIM];
    SplittableRandom random = new SplittableRandom(1);
    for (int at = 0; at < values.length; at++) {
      values[at] = random.nextFloat();
    }
    RowSource all = new HeapRows(values, PROBE_DIM, false);
    int rows = Math.min(PROBE_ROWS, member.memory().fittingRows(PROBE_DIM));
    KnnEngine engine = member.bruteForce().apply(all.slice(0, rows), Metric.L2);
    try {
      double best = 0;
      // The first call of a size may compile, so a size counts as long only when it is so twice.
      for (int queries = 64, longCalls = 0; longCalls < 2 && queries <= MAX_PROBE_QUERIES; ) {
        long start = System.nanoTime();
        engine.search(all.slice(0, queries), 1);
        long nanos = Math.max(1, System.nanoTime() - start);
        best = Math.max(best, (double) rows * queries / nanos);
        longCalls = nanos < PROBE_NANOS ? 0 : longCalls + 1;
        queries *= longCalls == 0 ? 4 : 1;
      }
      return best;
    } finally {
      engine.release();
    }
  }
}
