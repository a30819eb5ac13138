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
import dev.nearbench.gpu.internal.runtime.Spare;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.internal.peaks.CentreRules;
import dev.nearbench.internal.peaks.MarkedClusters;
import dev.nearbench.internal.peaks.PeaksSteps;
import dev.nearbench.internal.peaks.Sweep;

/** Makes clusters from a decision graph: centres, labels and halo. */
record Assignment(Gpu gpu, Pairs pairs, float cutoff, Graph graph, Spare<int[]> marks) {
  /** Each round of jumping shortens every path by this factor. */
  private static final int HOPS = 16;

  Held<Clusters> cluster(Buffers owner, Centres rule) {
    int size = pairs.size();
    Buffer labels = owner.bytes((long) size * Integer.BYTES);
    DeviceEntries centres = gpu.phaseOf(PeaksSteps.LABELS, () -> label(owner, rule, labels));
    if (centres.count() > 1) {
      gpu.phase(PeaksSteps.HALO, () -> markHalo(centres.count(), labels));
    }
    return new Held<>(
        () ->
            gpu.exclusively(
                () ->
                    new MarkedClusters(
                        gpu.readInts(centres.keys(), centres.count()), marks.read(gpu, labels))),
        owner::close);
  }

  /** Returns the centres, ascending. The densest point is among them, if any is. */
  private DeviceEntries label(Buffers owner, Centres rule, Buffer labels) {
    int size = pairs.size();
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer flags = scratch.words(size, 0);
      if (rule instanceof Centres.Above above) {
        gpu.launchEach(
            GRAPH,
            "flag_above",
            size,
            graph.rho(),
            graph.delta(),
            size,
            above.minRho(),
            above.minDelta(),
            flags);
      } else {
        flagGreatest(rule, flags);
      }
      DeviceEntries centres = Scans.compact(gpu, owner, flags, size);
      CentreRules.checkFound(rule, centres.count());

      Buffer parents = scratch.bytes((long) size * Integer.BYTES);
      RowMoves.copy(gpu, graph.neighbours(), size, parents, 0);
      gpu.launchEach(
          GRAPH, "root_centres", centres.count(), centres.keys(), centres.count(), parents, labels);
      Buffer ancestors = flags;
      for (long reach = 1; reach < size; reach *= HOPS) {
        gpu.launchEach(GRAPH, "jump", size, parents, size, HOPS, ancestors);
        Buffer spare = parents;
        parents = ancestors;
        ancestors = spare;
      }
      gpu.launchEach(GRAPH, "spread_labels", size, parents, size, labels);
      return centres;
    }
  }

  private void flagGreatest(Centres rule, Buffer flags) {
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
    }
  }

  private static float[] products(long[] keys) {
    float[] products = new float[keys.length];
    for (int i = 0; i < keys.length; i++) {
      products[i] = Keys.score(~keys[i]);
    }
    return products;
  }

  private void markHalo(int clusters, Buffer labels) {
    try (Buffers scratch = new Buffers(gpu)) {
      Buffer borders = scratch.words(clusters, -1);
      pairs.sweep(new Task(Sweep.border(cutoff, pairs.metric()), labels, graph.rho(), borders));
      gpu.launchEach(GRAPH, "mark_halo", pairs.size(), graph.rho(), borders, pairs.size(), labels);
    }
  }
}
