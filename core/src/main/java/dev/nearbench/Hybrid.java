package dev.nearbench;

import dev.nearbench.internal.backend.Engines;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.devices.ChunkQueue;
import dev.nearbench.internal.devices.DeviceTeam;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.permutation.HybridBuilder;
import dev.nearbench.internal.permutation.PermutationType;
import dev.nearbench.internal.permutation.PrefixEngine;
import dev.nearbench.internal.permutation.PrefixPlan;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Builds {@link Permutations} on several backends at once. They draw chunks of rows from one queue,
 * so each does as much as it has time for, and no device ever holds more than a chunk. Except in
 * general Lp, the result is the same whatever the split. Immutable; it does not close the backends.
 */
public final class Hybrid {
  private final List<Backend> backends;
  private final int chunk;
  private final OptionalDouble cpuShare;

  private Hybrid(List<Backend> backends, int chunk, OptionalDouble cpuShare) {
    this.backends = backends;
    this.chunk = chunk;
    this.cpuShare = cpuShare;
  }

  /**
   * Takes one or more backends. The first chooses the pivots, works on the calling thread, and
   * marks the phases {@code pivots} and {@code prefixes} for all.
   */
  public static Hybrid of(List<Backend> backends) {
    if (backends.isEmpty() || Set.copyOf(backends).size() < backends.size()) {
      throw new IllegalArgumentException(
          "backends is empty or repeats one; give one or more, each once");
    }
    return new Hybrid(List.copyOf(backends), ChunkQueue.DEFAULT_CHUNK, OptionalDouble.empty());
  }

  /** Sets the rows that a backend draws at a time; 16,384 by default. */
  public Hybrid withChunk(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("chunk is " + rows + "; use 1 or more rows");
    }
    return new Hybrid(backends, rows, cpuShare);
  }

  /**
   * Reserves a share of the rows, from 0 to 1, for the Java backends, and the rest for the devices.
   */
  public Hybrid withCpuShare(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("the CPU's share is " + share + "; use 0 to 1");
    }
    if ((share > 0 && backends.stream().noneMatch(Hybrid::isJava))
        || (share < 1 && backends.stream().allMatch(Hybrid::isJava))) {
      throw new IllegalArgumentException(
          "a CPU share of "
              + share
              + " leaves rows to no backend; give both a CPU backend and a device");
    }
    return new Hybrid(backends, chunk, OptionalDouble.of(share));
  }

  /**
   * Computes the prefixes of points that are not resident, for {@link Backend#permutation(Points,
   * Permutations)}.
   *
   * @throws IllegalArgumentException if the data is empty or a row is not valid in the metric
   */
  public Permutations permutations(Points data, Metric metric, PermutationOptions options) {
    IndexCatalog.check(PermutationType.INSTANCE, data.dim(), metric);
    PrefixPlan plan = PrefixPlan.of(data, metric, options);
    RowSource rows = SourcePoints.of(data).sharedRows();
    int split = (int) Math.round(data.size() * (1 - cpuShare.orElse(0)));
    ChunkQueue devices = new ChunkQueue(0, split, chunk);
    ChunkQueue cpus = cpuShare.isPresent() ? new ChunkQueue(split, data.size(), chunk) : devices;
    List<DeviceTeam.Member<PrefixEngine>> members =
        backends.stream()
            .map(
                backend ->
                    StandardBackend.of(backend)
                        .asMember(Engines::prefixes, isJava(backend) ? cpus : devices))
            .toList();
    BiFunction<RowSource, Metric, PrefixTable> builder =
        (float32, engineMetric) ->
            HybridBuilder.build(new DeviceTeam<>(members), plan.withMetric(engineMetric), float32);
    if (!Float64Metric.isNeeded(rows, metric)) {
      return builder.apply(rows, metric);
    }
    Float64Store onHeap = new Float64Store(StandardBackend.of(backends.get(0)).workers());
    return RoundedRows.of(onHeap, metric, rows).build(builder).withMetric(metric);
  }

  private static boolean isJava(Backend backend) {
    return StandardBackend.of(backend).computesInJava();
  }
}
