package dev.nearbench.cpu.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.graph.Copies;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.graph.Quantizer;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;

/** The steps of a graph's build that a GPU would run as kernels. */
public record CpuGraphs(Workers workers) implements GraphEngine.Factory {
  /**
   * The table of one point's neighbours has 2 to this many slots, so that few searches of it
   * collide.
   */
  private static final int TABLE_BITS = 12;

  @Override
  public long[] hashes(RowSource rows) {
    float[] values = rows.array();
    long[] hashes = new long[rows.count()];
    workers.forRanges(
        hashes.length,
        rows.dim(),
        (first, end) -> {
          for (int id = first; id < end; id++) {
            hashes[id] = Copies.hash(values, id * rows.dim(), rows.dim());
          }
        });
    return hashes;
  }

  @Override
  public int[] chooseEdges(int[] lists, int depth, int degree) {
    int size = lists.length / depth;
    int[] edges = new int[size * degree];
    workers.forSearchBlocks(
        size,
        256,
        (first, end) -> {
          short[] table = new short[1 << TABLE_BITS];
          int[] keys = new int[depth];
          for (int point = first; point < end; point++) {
            countDetours(lists, point * depth, table, keys);
            Arrays.sort(keys);
            for (int slot = 0; slot < degree; slot++) {
              edges[point * degree + slot] = lists[point * depth + keys[slot] % depth];
            }
          }
        });
    ReverseEdges.add(workers, edges, degree);
    return edges;
  }

  @Override
  public GraphEngine of(
      RowSource rows, Metric metric, GraphLayout layout, Optional<Quantizer> quantizer) {
    return new CpuGraph(
        workers,
        HeapRows.copyOf(rows, 0, rows.count()),
        metric,
        layout,
        quantizer.map(each -> Codes.of(workers, each, rows)));
  }

  /** Gives each edge of the list at {@code start} the key {@code detours * depth + rank}. */
  private static void countDetours(int[] lists, int start, short[] table, int[] keys) {
    int depth = keys.length;
    Arrays.fill(table, (short) -1);
    for (int rank = 0; rank < depth; rank++) {
      keys[rank] = rank;
      table[slotOf(lists, start, table, lists[start + rank])] = (short) rank;
    }
    for (int firstHop = 0; firstHop < depth - 1; firstHop++) {
      int via = lists[start + firstHop] * depth;
      for (int secondHop = 0; secondHop < depth - 1; secondHop++) {
        int rank = table[slotOf(lists, start, table, lists[via + secondHop])];
        if (rank > Math.max(firstHop, secondHop)) {
          keys[rank] += depth;
        }
      }
    }
  }

  /** Returns the slot that has an id's rank, or else the empty one where it would be. */
  private static int slotOf(int[] lists, int start, short[] table, int id) {
    int slot = (id * 0x9e3779b1) >>> (Integer.SIZE - TABLE_BITS);
    while (table[slot] >= 0 && lists[start + table[slot]] != id) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }
}
