package dev.nearbench.gpu.internal.knn;

import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;

/**
 * The state of a batch of queries between passes.
 *
 * @param first the batch's first query
 * @param rows the number of its queries
 * @param limits for each, the score up to which no point so far has been missed
 * @param thresholds for each, what a product tile's result must be below for a point to be listed
 * @param counts for each, the points listed in this pass; above the capacity after an overflow
 * @param entries for each, {@code capacity} 64-bit places: shuffled positions, which re-ranking
 *     replaces with keys
 */
public record Candidates(
    int first,
    int rows,
    Buffer limits,
    Buffer thresholds,
    Buffer counts,
    Buffer entries,
    int capacity) {
  static Candidates allocate(Buffers owner, int first, int rows, int capacity, float limit) {
    return new Candidates(
        first,
        rows,
        owner.words(rows, Float.floatToIntBits(limit)),
        owner.bytes((long) rows * Float.BYTES),
        owner.words(rows, 0),
        owner.bytes((long) rows * capacity * Long.BYTES),
        capacity);
  }

  static long bytesPerQuery(int capacity) {
    return 3L * Integer.BYTES + (long) capacity * Long.BYTES;
  }
}
