package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;

/** Lists the points that may be within each query's limit, and never misses one that is. */
interface Filter {
  /** Returns the scratch memory that {@link #begin} takes for a query. */
  long bytesPerQuery();

  /** Returns roughly the float32 operations that testing one pair takes. */
  double pairOperations();

  /** Prepares a batch of queries whose results so far are in {@code lists}. */
  Batch begin(Buffers scratch, DeviceRows queries, Candidates candidates, Buffer lists, int k);

  /** The two steps of a pass over some of the points. */
  interface Batch {
    /** Lowers each query's limit to the score at a rank of its list, and empties its candidates. */
    void tighten(int rank);

    /** Adds the candidates among the shuffled positions from {@code first} to {@code end}. */
    void collect(int first, int end);
  }
}
