package dev.nearbench.gpu.internal.lists;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.internal.metric.Score;

/**
 * Points grouped in lists. The rows stay in the order of their ids.
 *
 * @param ids the id at each position
 * @param starts the first position of each list, and then the number of points
 * @param wholeStarts the same for the whole index, of which these points may be a shard
 */
public record PointLists(
    DeviceRows rows, Score score, Buffer ids, Buffer starts, Buffer wholeStarts) {
  /** Makes the lists of a whole index. */
  public PointLists(DeviceRows rows, Score score, Buffer ids, Buffer starts) {
    this(rows, score, ids, starts, starts);
  }
}
