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
import dev.nearbench.internal.peaks.AutomaticCentres;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.LabelledClusters;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Makes clusters from a decision graph: centres, labels and halo. */
record Assignment(
    Gpu gpu,
    Pairs pairs,
    float cutoff,
    GpuPeaks.GraphBuffers graph,
    PreallocatedArrays<int[]> hostLabels)
    implements AutomaticCentres.Graph {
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

  @Override
  public List<AutomaticCentres.Candidate> largestProducts(int count) {
    try (Buffers scratch = new Buffers(gpu)) {
      RowMoves.Picked top = new RowMoves.Picked(rankByProduct(scratch), 0, count);
      int[] ids = gpu.readInts(top.rows(), count);
      float[] rho = read(graph.rho(), top);
      float[] delta = read(graph.delta(), top);
      return IntStream.range(0, count)
          .mapToObj(i -> new AutomaticCentres.Candidate(ids[i], rho[i], delta[i]))
          .toList();
    }
  }

  @Override
  public double[] saddles(long[] centres) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer labels = scratch.bytes((long) pairs.size() * Integer.BYTES);
      propagate(upload(scratch, centres), centres.length, labels);
      Buffer saddles = scratch.words(centres.length, -1);
      pairs.runPass(
          new PairPassBuffers(
              PairPass.saddle(cutoff, pairs.metric()), labels, graph.rho(), saddles));
      return Arrays.stream(gpu.readInts(saddles, centres.length))
          .mapToDouble(bits -> Float.intBitsToFloat(~bits))
          .toArray();
    }
  }

  /**
   * Waits for the labels, and returns the centres, ascending. The densest point is among them, if
   * any is.
   */
  private int[] label(Centres rule, Buffer labels) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer centres;
      int count;
      if (rule instanceof Centres.Automatic) {
        long[] chosen = AutomaticCentres.choose(this, pairs.size(), cutoff);
        count = chosen.length;
        centres = upload(scratch, chosen);
      } else {
        try (Buffers flagging = new Buffers(gpu)) {
          Buffer flags = flagging.words(pairs.size(), 0);
          count =
              rule instanceof Centres.Above above
                  ? flagAbove(above, flags)
                  : flagLargestProducts(((Centres.Count) rule).clusters(), flags);
          CentreRules.checkFound(rule, count);
          centres = scratch.bytes((long) count * Integer.BYTES);
          Scans.compactInto(gpu, flags, pairs.size(), centres);
        }
      }
      propagate(centres, count, labels);
      return gpu.readInts(centres, count);
    }
  }

  /** Labels each point with its centre's place in a list, by pointer jumping. */
  private void propagate(Buffer centres, int count, Buffer labels) {
    int size = pairs.size();
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer parents = scratch.bytes((long) size * Integer.BYTES);
      Buffer ancestors = scratch.bytes((long) size * Integer.BYTES);
      RowMoves.copy(gpu, graph.neighbours(), size, parents, 0);
      gpu.launchEach(GRAPH, "root_centres", count, centres, count, parents, labels);
      for (long reach = 1; reach < size; reach *= HOPS) {
        gpu.launchEach(GRAPH, "jump", size, parents, size, HOPS, ancestors);
        Buffer spare = parents;
        parents = ancestors;
        ancestors = spare;
      }
      gpu.launchEach(GRAPH, "spread_labels", size, parents, size, labels);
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

  private int flagLargestProducts(int count, Buffer flags) {
    try (Buffers scratch = new Buffers(gpu)) {
      gpu.launchEach(GRAPH, "flag_listed", count, rankByProduct(scratch), count, flags);
      return count;
    }
  }

  /** Returns the ids by falling rho * delta. */
  private Buffer rankByProduct(Buffers owner) {
    int size = pairs.size();
    DeviceEntries ranked = DeviceEntries.allocate(owner, KeyType.LONG, size, true);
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
    return ranked.values();
  }

  private float[] read(Buffer values, RowMoves.Picked picked) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer gathered = scratch.bytes((long) picked.count() * Float.BYTES);
      RowMoves.gather(gpu, values, picked, 1, gathered);
      return gpu.readFloats(gathered, 0, picked.count());
    }
  }

  private static Buffer upload(Buffers owner, long[] ids) {
    return owner.copyOf(Arrays.stream(ids).mapToInt(Math::toIntExact).toArray());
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
