package dev.nearbench.gpu.internal.graph;

import dev.nearbench.KeyType;
import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.kmeans.GpuPartitioner;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.RadixSort;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.graph.Quantizer;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;

/**
 * The steps of a graph's build that run on a device.
 *
 * @param dp4a whether the device has that instruction
 */
public record GpuGraphs(Gpu gpu, boolean dp4a) implements GraphEngine.Factory {
  /** A search of a list in local memory takes about as long as this many float32 operations. */
  private static final int LOOKUP_COST = 100;

  @Override
  public long[] hashes(RowSource rows) {
    long[] hashes = new long[rows.count()];
    gpu.withScratch(
        scratch -> {
          Buffer found = scratch.bytes((long) hashes.length * Long.BYTES);
          gpu.launchOver(
              GraphPrograms.BUILD,
              "hash_rows",
              hashes.length,
              DeviceRows.of(gpu, scratch, rows).buffer(),
              hashes.length,
              rows.dim(),
              found);
          gpu.download(found, hashes, 0, hashes.length);
        });
    return hashes;
  }

  @Override
  public int[] chooseEdges(int[] lists, int depth, int degree) {
    int size = lists.length / depth;
    int[] edges = new int[size * degree];
    gpu.withScratch(
        scratch -> {
          Buffer forward = scratch.bytes((long) edges.length * Integer.BYTES);
          try (Buffers pruning = new Buffers(gpu)) {
            Buffer uploaded = pruning.copyOf(lists);
            gpu.inSlices(
                GraphPrograms.BUILD,
                size,
                (double) LOOKUP_COST * depth * depth,
                (first, count) ->
                    gpu.launch(
                        GraphPrograms.BUILD,
                        "prune",
                        count,
                        uploaded,
                        first,
                        depth,
                        degree,
                        forward));
          }
          DeviceEntries reverse = DeviceEntries.allocate(scratch, KeyType.INT, edges.length, true);
          gpu.launchEach(
              GraphPrograms.BUILD,
              "list_by_slot",
              edges.length,
              forward,
              size,
              degree,
              reverse.keys(),
              reverse.values());
          RadixSort.sort(gpu, reverse, reverse);
          Buffer starts = scratch.bytes((size + 1L) * Integer.BYTES);
          gpu.launchEach(
              GpuPartitioner.UPDATE,
              "find_starts",
              size + 1L,
              reverse.keys(),
              edges.length,
              size,
              starts);
          // The sorted targets have served, so their buffer takes the result.
          gpu.launchOver(
              GraphPrograms.BUILD,
              "add_reverse",
              size,
              forward,
              size,
              degree,
              starts,
              reverse.values(),
              reverse.keys());
          gpu.download(reverse.keys(), edges, 0, edges.length);
        });
    return edges;
  }

  @Override
  public GraphEngine of(
      RowSource rows, Metric metric, GraphLayout layout, Optional<Quantizer> quantizer) {
    return gpu.buildOwned(
        owner ->
            new GpuGraph(
                gpu, owner, DeviceRows.of(gpu, owner, rows), metric, layout, quantizer, dp4a));
  }
}
