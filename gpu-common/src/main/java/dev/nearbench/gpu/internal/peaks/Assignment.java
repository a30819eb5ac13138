package dev.nearbench.gpu.internal.peaks;

import static dev.nearbench.gpu.internal.peaks.PeaksPrograms.GRAPH;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.primitives.RowMoves;
import dev.nearbench.gpu.internal.primitives.Scans;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.runtime.PreallocatedArrays;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.LabelledClusters;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksPhases;

/** Makes clusters from a decision graph: centres, labels and halo. */
record Assignment(
    Gpu gpu,
    Pairs pairs,
    float cutoff,
    GpuPeaks.GraphBuffers graph,
    PreallocatedArrays<int[]> hostLabels) {
  /** Each round of pointer jumping shortens every path by this factor. */
  private static final int HOPS = 16;

  PendingResult<Clusters> cluster(Buffers owner, Centres rule) {
    int size = pairs.size();
    Buffer labels = owner.bytes((long) size * Integer.BYTES);
    int[] centres = gpu.phaseOf(PeaksPhases.LABELS, () -> label(rule, labels));
    int haloWords = Sizes.ceilDiv(size, Integer.SIZE);
    Buffer halo = owner.bytes((long) haloWords * Integer.BYTES);
    if (centres.length > 1) {
      gpu.phase(PeaksPhases.HALO, () -> markHalo(centres.length, labels, halo));
    } else {
      gpu.fill(halo, haloWords, 0);
    }
    hostLabels.downloadOverlapped(gpu, labels);
    return new PendingResult<>(
        () -> {
          int[] bits = gpu.exclusively(() -> gpu.readInts(halo, haloWords));
          return new LabelledClusters(
              centres,
              hostLabels.read(gpu, labels),
              id -> ((bits[id / Integer.SIZE] >>> (id % Integer.SIZE)) & 1) == 1);
        },
        owner::close);
  }

  /**
   * Waits for the labels, and returns the centres, ascending. The densest point is among them, if
   * any is.
   */
  private int[] label(Centres rule, Buffer labels) {
    int size = pairs.size();
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer flags = scratch.words(size, 0);
      int count =
          rule instanceof Centres.Above above
              ? flagAbove(above, flags)
              : flagLargestProducts(rule, flags);
      CentreRules.checkFound(rule, count);
      Buffer centres = scratch.bytes((long) count * Integer.BYTES);
      Scans.compactInto(gpu, flags, size, centres);

      Buffer parents = scratch.bytes((long) size * Integer.BYTES);
      RowMoves.copy(gpu, graph.neighbours(), size, parents, 0);
      gpu.launchEach(GRAPH, "root_centres", count, centres, count, parents, labels);
      Buffer ancestors = flags;
      for (long reach = 1; reach < size; reach *= HOPS) {
        gpu.launchEach(GRAPH, "jump", size, parents, size, HOPS, ancestors);
        Buffer spare = parents;
        parents = ancestors;
        ancestors = spare;
      }
      gpu.launchEach(GRAPH, "spread_labels", size, parents, size, labels);
      return gpu.readInts(centres, count);
    }
  }

  private int flagAbove(Centres.Above rule, Buffer flags) {
    int size = pairs.size();
    gpu.launchEach(
        GRAPH,
        "flag_above",
        size,
        graph.rho(),
        graph.delta(),
        size,
        rule.minRho(),
        rule.minDelta(),
        flags);
    return (int) Scans.reduce(gpu, flags, size);
  }

  private int flagLargestProducts(Centres rule, Buffer flags) {
    int size = pairs.size();
    try (Buffers scratch = new Buffers(gpu)) {
      DeviceEntries ranked = DeviceEntries.allocate(scratch, KeyType.LONG, size, true);
      gpu.launchEach(
          GRAPH,
          "key_by_product",
          size,
          graph.order(),
          graph.rho(),
          graph.delta(),
          size,
          ranked.keys(),
          ranked.values());
      RadixSort.sort(gpu, ranked, ranked);
      int count =
          CentreRules.count(rule, size, wanted -> products(gpu.readLongs(ranked.keys(), wanted)));
      gpu.launchEach(GRAPH, "flag_listed", count, ranked.values(), count, flags);
      return count;
    }
  }

  private static float[] products(long[] keys) {
    float[] products = new float[keys.length];
    for (int i = 0; i < keys.length; i++) {
      products[i] = ScoredId.score(~keys[i]);
    }
    return products;
  }

  private void markHalo(int clusters, Buffer labels, Buffer halo) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer borders = scratch.words(clusters, -1);
      pairs.runPass(
          new PairPassBuffers(
              PairPass.border(cutoff, pairs.metric()), labels, graph.rho(), borders));
      gpu.launchEach(
          GRAPH, "mark_halo", pairs.size(), graph.rho(), borders, pairs.size(), labels, halo);
    }
  }
}
