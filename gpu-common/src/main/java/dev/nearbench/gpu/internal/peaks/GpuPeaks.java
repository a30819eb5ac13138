package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.gpu.internal.spatial.Orders;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.peaks.PeaksPhases;

/** The decision graph on a device: dc, rho and delta. */
public final class GpuPeaks implements PeaksEngine {
  private final Gpu gpu;
  private final Buffers owned;
  private final Pairs pairs;
  private final int size;
  private final float cutoff;
  private final Graph graph;
  private final HostArrays arrays;

  /** Computes the graph, in buffers that {@code owner} holds. */
  public GpuPeaks(Gpu gpu, Buffers owner, Pairs pairs, Density density, boolean fromHeap) {
    this.gpu = gpu;
    this.pairs = pairs;
    owned = owner;
    size = pairs.size();
    cutoff = gpu.phaseOf(PeaksPhases.CUTOFF, () -> CutoffRule.resolve(density, pairs));
    graph = Graph.allocate(owner, size);
    gpu.phase(
        PeaksPhases.DENSITY,
        () ->
            pairs.sweep(
                new Task(
                    PairPass.density(density.kernel(), cutoff, pairs.metric(), size),
                    graph.rho())));
    // Until now the device has waited for launches, which other threads' work would slow.
    arrays = HostArrays.of(size, fromHeap);
    gpu.phase(PeaksPhases.DELTA, this::link);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public float cutoff() {
    return cutoff;
  }

  @Override
  public float[] rho() {
    return arrays.rho().read(gpu, graph.rho());
  }

  @Override
  public float[] delta() {
    return arrays.delta().read(gpu, graph.delta());
  }

  @Override
  public int[] denserNeighbors() {
    return arrays.neighbours().read(gpu, graph.neighbours());
  }

  @Override
  public PendingResult<Clusters> cluster(Centres rule) {
    return gpu.buildOwned(
        owner -> {
          PendingResult<Clusters> clusters =
              new Assignment(gpu, pairs, cutoff, graph, arrays.labels().sibling())
                  .cluster(owner, rule);
          arrays.rho().readMeanwhile(gpu, graph.rho());
          arrays.delta().readMeanwhile(gpu, graph.delta());
          arrays.neighbours().readMeanwhile(gpu, graph.neighbours());
          return clusters;
        });
  }

  @Override
  public void release() {
    owned.close();
  }

  private void link() {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer ranks = scratch.bytes((long) size * Integer.BYTES);
      gpu.launchEach(
          PeaksPrograms.GRAPH, "key_by_density", size, graph.rho(), size, ranks, graph.order());
      DeviceEntries byDensity = new DeviceEntries(KeyType.INT, size, true, ranks, graph.order());
      RadixSort.sort(gpu, byDensity, byDensity);
      gpu.launchEach(Orders.PROGRAM, "note_places", size, graph.order(), size, 0, 1, ranks);

      Buffer links = scratch.bytes((long) size * Long.BYTES);
      pairs.sweep(new Task(PairPass.NEAREST, ranks, graph.rho(), links));
      Buffer longest = scratch.words(1, -1);
      gpu.launchEach(
          PeaksPrograms.GRAPH,
          "read_links",
          size,
          links,
          graph.order(),
          size,
          graph.delta(),
          graph.neighbours(),
          longest);
      gpu.launchEach(
          PeaksPrograms.GRAPH, "crown_densest", 1, graph.order(), longest, graph.delta());
    }
  }
}
