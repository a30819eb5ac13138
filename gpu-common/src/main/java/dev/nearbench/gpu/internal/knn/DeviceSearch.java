package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;

/** A kNN method over data that is already on the device and checked. */
@FunctionalInterface
public interface DeviceSearch {
  /**
   * Fills {@code lists} with the k smallest keys of each of one or more queries. It may use three
   * quarters of the scratch budget.
   */
  void search(DeviceRows queries, int k, Buffer lists);
}
