package dev.nearbench.gpu.internal.knn;

import dev.nearbench.Points;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.KnnEngine;

/**
 * A kNN index whose data is on the device.
 *
 * @param owned the buffers of the index
 * @param data the indexed rows, checked
 */
public record GpuKnnEngine(Buffers owned, DeviceRows data, Searcher searcher) implements KnnEngine {
  @Override
  public LongPages search(Points queries, int k) {
    return searcher.search(queries, k);
  }

  @Override
  public Held<LongPages> searchResident(Points queries, int k) {
    return searcher.searchResident(queries, k);
  }

  @Override
  public LongPages searchSelf(int k) {
    return searcher.resident(scratch -> data, k).readOnce();
  }

  @Override
  public void release() {
    owned.close();
  }
}
