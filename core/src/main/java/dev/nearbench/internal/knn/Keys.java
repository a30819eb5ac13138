package dev.nearbench.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.LongPages;
import java.util.Arrays;

/**
 * A candidate in 64 bits: the bits of its non-negative score above its id. Keys order as (score,
 * id) does. The score is the squared distance in L2 and cosine, and otherwise the distance.
 */
public final class Keys {
  /** Above the key of every point, and not above that of an empty box. */
  public static final long FAR = of(Float.POSITIVE_INFINITY, 0);

  private Keys() {}

  public static long of(float score, int id) {
    return (long) Float.floatToRawIntBits(score) << 32 | id;
  }

  /** Returns a key above those of all points with at most a score. */
  public static long above(float score) {
    return of(score, Integer.MAX_VALUE);
  }

  public static int[] ids(LongPages keys) {
    int[] ids = new int[keys.size()];
    Arrays.setAll(ids, i -> id(keys.get(i)));
    return ids;
  }

  public static float[] distances(LongPages keys, Metric metric) {
    float[] distances = new float[keys.size()];
    for (int i = 0; i < keys.size(); i++) {
      distances[i] = distance(keys.get(i), metric);
    }
    return distances;
  }

  public static int id(long key) {
    return (int) key;
  }

  public static float score(long key) {
    return Float.intBitsToFloat((int) (key >>> 32));
  }

  /** Returns the distance that users see. Roots are taken here, so that no device rounds them. */
  public static float distance(long key, Metric metric) {
    return switch (metric.kind()) {
      case L2 -> (float) Math.sqrt(score(key));
      case COSINE -> score(key) / 2;
      case L1, LINF, LP -> score(key);
    };
  }
}
