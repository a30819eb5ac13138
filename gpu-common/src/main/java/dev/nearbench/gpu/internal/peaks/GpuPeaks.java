package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.runtime.PreallocatedArrays;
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
  private final GraphBuffers graph;
  private final HostArrays arrays;

  /** Computes the graph, in buffers that {@code owner} holds. */
  public GpuPeaks(Gpu gpu, Buffers owner, Pairs pairs, Density density, boolean fromHeap) {
    this.gpu = gpu;
    this.pairs = pairs;
    owned = owner;
    size = pairs.size();
    cutoff = gpu.phaseOf(PeaksPhases.CUTOFF, () -> CutoffRule.resolve(density, pairs));
    graph = GraphBuffers.allocate(owner, size);
    gpu.phase(
        PeaksPhases.DENSITY,
        () ->
            pairs.runPass(
                new PairPassBuffers(
                    PairPass.density(density.kernel(), cutoff, pairs.metric(), size),
                    graph.rho())));
    // Allocation starts only now: the steps above are bound by launches, which other busy threads
    // would slow.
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
          arrays.rho().downloadOverlapped(gpu, graph.rho());
          arrays.delta().downloadOverlapped(gpu, graph.delta());
          arrays.neighbours().downloadOverlapped(gpu, graph.neighbours());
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
      pairs.runPass(new PairPassBuffers(PairPass.NEAREST, ranks, graph.rho(), links));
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
          PeaksPrograms.GRAPH, "set_densest_delta", 1, graph.order(), longest, graph.delta());
    }
  }

  /**
   * A decision graph, indexed by id, except {@code order}, which has the id of each rank by
   * density.
   */
  record GraphBuffers(Buffer rho, Buffer delta, Buffer neighbours, Buffer order) {
    static GraphBuffers allocate(Buffers owner, int size) {
      long bytes = (long) size * Integer.BYTES;
      return new GraphBuffers(
          owner.bytes(bytes), owner.bytes(bytes), owner.bytes(bytes), owner.bytes(bytes));
    }
  }

  /** The Java arrays that the graph and the labels are downloaded into. */
  private record HostArrays(
      PreallocatedArrays<float[]> rho,
      PreallocatedArrays<float[]> delta,
      PreallocatedArrays<int[]> neighbours,
      PreallocatedArrays<int[]> labels) {
    /** Shorter arrays are not worth preallocating: the JVM zeroes them in a few microseconds. */
    private static final int MIN_PREALLOCATED = 1 << 14;

    /**
     * Preallocates one of each if the input came from the heap, since the results will go there
     * too.
     */
    static HostArrays of(int size, boolean fromHeap) {
      boolean preallocate = fromHeap && size >= MIN_PREALLOCATED;
      return new HostArrays(
          new PreallocatedArrays<>(() -> new float[size], preallocate),
          new PreallocatedArrays<>(() -> new float[size], preallocate),
          new PreallocatedArrays<>(() -> new int[size], preallocate),
          new PreallocatedArrays<>(() -> new int[size], preallocate));
    }
  }
}
