package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.metric.ScoredId;

/**
 * One thread's k nearest keys for query after query. Keys are gathered unsorted, and cut back to k
 * when there are too many. Each walk starts from a guess at its k-th score, made from the queries
 * before; one that finds k keys within the guess has its exact answer, and another starts again.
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

  /** The size at which the keys are next cut back. */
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
