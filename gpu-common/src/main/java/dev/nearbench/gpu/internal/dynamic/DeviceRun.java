package dev.nearbench.gpu.internal.dynamic;

import static dev.nearbench.internal.Sizes.ceilDiv;

import dev.nearbench.KeyType;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.keys.DeviceEntries;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.gpu.internal.sort.SortPrograms;
import dev.nearbench.internal.dynamic.RunEngine;

/**
 * Sorted entries under the search index of {@code dynamic/fences.h}.
 *
 * @param depth the levels of nodes above the leaves
 */
public record DeviceRun(Buffers owner, DeviceEntries entries, Buffer nodes, int depth)
    implements RunEngine.Run {
  private static final int FENCES = 4;

  public static Program program(int groupLimit, KeyType type) {
    return Program.of(
        "dynamic/search.cl", Program.usualGroup(groupLimit), SortPrograms.keyDefine(type));
  }

  static Program program(Gpu gpu, KeyType type) {
    return gpu.fit(limit -> program(limit, type));
  }

  /** Queues the indexing of entries that {@code owner} holds. */
  static DeviceRun index(Gpu gpu, Buffers owner, DeviceEntries entries) {
    int lowestNodes = ceilDiv(entries.count(), (FENCES + 1L) * DeviceEntries.LEAF);
    int depth = 1;
    int nodeCount = lowestNodes;
    for (int width = 1; width < lowestNodes; width *= FENCES + 1) {
      nodeCount += width;
      depth++;
    }
    long fences = (long) FENCES * nodeCount;
    Buffer nodes = owner.bytes(fences * entries.type().bytes());
    gpu.launchOver(
        program(gpu, entries.type()),
        "build_fences",
        fences,
        entries.keys(),
        entries.count(),
        depth,
        nodeCount,
        nodes);
    return new DeviceRun(owner, entries, nodes, depth);
  }

  @Override
  public int size() {
    return entries.count();
  }

  @Override
  public void release() {
    owner.close();
  }
}
