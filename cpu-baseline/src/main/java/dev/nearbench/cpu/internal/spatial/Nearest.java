package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.metric.ScoredId;

/**
 * One thread's k nearest keys for query after query. Keys are gathered unsorted, and cut back to k
 * when there are too many. Each walk starts from a guess at its k-th score, made from the queries
 * before; one that finds k keys within the guess has its exact answer, and another starts again.
 */
final class Nearest implements Walk.Sink {
  /** The weight of the latest k-th score in the running mean and deviation. */
  private static final float WEIGHT = 1f / 8;

  private static final float DEVIATIONS = 2.5f;

  private final int k;
  private final int spare;
  private final long[] keys;
  private final long[] scratch;
  private int size;

  /** The size at which the keys are next cut back. */
  private int room;

  private float mean;
  private float deviation;

  Nearest(int k) {
    this.k = k;
    spare = Math.min(k, 1 << 20) + Lanes.RUN;
    keys = new long[Math.addExact(k, spare + Lanes.RUN)];
    scratch = new long[Lanes.SORT_SCRATCH];
  }

  /** Writes the ascending keys of the walk's current query. */
  void search(Walk walk, long[] lists, int at) {
    size = 0;
    room = k + spare;
    walk.find(Math.min(ScoredId.FAR, ScoredId.above(mean + DEVIATIONS * deviation)), this);
    if (size < k) {
      size = 0;
      room = k;
      walk.find(ScoredId.FAR, this);
    }
    Lanes.Best.LANES.sort(keys, size, scratch);
    System.arraycopy(keys, 0, lists, at, k);
    float error = ScoredId.score(keys[k - 1]) - mean;
    mean += WEIGHT * error;
    deviation += WEIGHT * (Math.abs(error) - deviation);
  }

  @Override
  public long take(long key, long limit) {
    keys[size++] = key;
    return size < room ? limit : cutBack();
  }

  private long cutBack() {
    Lanes.Best.LANES.sort(keys, size, scratch);
    size = k;
    room = k + spare / 3;
    return keys[k - 1];
  }
}
