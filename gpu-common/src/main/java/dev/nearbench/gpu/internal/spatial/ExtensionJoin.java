package dev.nearbench.gpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.range.MatchLists;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.spatial.TreePhases;

/** The published kNN join: bound each query's k-th distance, list all within it, and sort. */
public record ExtensionJoin(Gpu gpu, DeviceIndex index, Metric metric) implements DeviceSearch {
  @Override
  public void search(DeviceRows queries, int k, Buffer lists) {
    try (Buffers scratch = new Buffers(gpu)) {
      MatchLists inside = gpu.phaseOf(TreePhases.EXTENSION_BOX, () -> extend(scratch, queries, k));
      for (MatchLists.Chunk chunk : inside.chunks()) {
        try (Buffers held = new Buffers(gpu)) {
          Buffer keys = gpu.phaseOf(TreePhases.DISTANCES, () -> inside.list(held, chunk));
          gpu.phase(
              TreePhases.SORTING,
              () -> inside.takeFirst(chunk, inside.sort(held, chunk, keys), k, lists));
        }
      }
    }
  }

  private MatchLists extend(Buffers owner, DeviceRows queries, int k) {
    Program program = index.programs().range(Score.of(metric), false);
    DeviceIndex.Batch all = index.batch(gpu, owner, queries, metric, 0, queries.count());
    Buffer limits = owner.bytes((long) queries.count() * Long.BYTES);
    index.launch(gpu, program, "extend", all, k, limits);
    return new MatchLists(
        gpu,
        owner,
        new DeviceIndex.WalkMatcher(gpu, index, program, all, limits, 1),
        queries.count());
  }
}
