package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.metric.ScoredId;

/**
 * Collects the k nearest keys, for one query after another on one thread. Keys are appended
 * unsorted, and pruned to the best k when the buffer fills.
 *
 * <p>Each walk starts with a guessed limit on the k-th score, from the running mean and deviation
 * over earlier queries. If it finds k keys within that limit they are exact; otherwise it is
 * repeated with no limit.
 */
final class NeighborCollector implements Walk.Sink {
  /** The weight of the latest k-th score in the running mean and deviation. */
  private static final float SMOOTHING = 1f / 8;

  private static final float DEVIATIONS = 2.5f;

  private final int k;
  private final int spare;
  private final long[] keys;
  private final long[] scratch;
  private int size;

  /** The size at which the keys are next pruned to k. */
  private int pruneAt;

  private float mean;
  private float deviation;

  NeighborCollector(int k) {
    this.k = k;
    spare = Math.min(k, 1 << 20) + LeafScorer.GROUP;
    keys = new long[Math.addExact(k, spare + LeafScorer.GROUP)];
    scratch = new long[LeafScorer.SORT_SCRATCH];
  }

  /** Writes the ascending keys of the walk's current query. */
  void search(Walk walk, long[] lists, int at) {
    size = 0;
    pruneAt = k + spare;
    walk.find(Math.min(ScoredId.FAR, ScoredId.above(mean + DEVIATIONS * deviation)), this);
    if (size < k) {
      size = 0;
      pruneAt = k;
      walk.find(ScoredId.FAR, this);
    }
    LeafScorer.Best.INSTANCE.sort(keys, size, scratch);
    System.arraycopy(keys, 0, lists, at, k);
    float error = ScoredId.score(keys[k - 1]) - mean;
    mean += SMOOTHING * error;
    deviation += SMOOTHING * (Math.abs(error) - deviation);
  }

  @Override
  public long take(long key, long limit) {
    keys[size++] = key;
    return size < pruneAt ? limit : prune();
  }

  private long prune() {
    LeafScorer.Best.INSTANCE.sort(keys, size, scratch);
    size = k;
    pruneAt = k + spare / 3;
    return keys[k - 1];
  }
}
