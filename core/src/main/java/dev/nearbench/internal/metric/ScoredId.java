package dev.nearbench.internal.metric;

import dev.nearbench.Metric;
import dev.nearbench.internal.LongPages;
import java.util.Arrays;

/**
 * A candidate as one long, its key: the {@link Score} in the upper half and the id in the lower.
 * Signed comparison orders keys by score and then by id.
 *
 * <p>A score that is not negative is stored as its own bits, and code for such scores may rely on
 * that. A negative one has all but its sign bit flipped, so that a greater magnitude comes first.
 */
public final class ScoredId {
  /** Above the key of every point, and not above that of an empty box. */
  public static final long FAR = of(Float.POSITIVE_INFINITY, 0);

  /** Fills a place in a list that no point has taken. It follows every real key. */
  public static final long NO_KEY = above(Float.POSITIVE_INFINITY);

  private ScoredId() {}

  public static long of(float score, int id) {
    return (long) flipIfNegative(Float.floatToRawIntBits(score)) << 32 | id;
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
    MetricDefinition.Report report = MetricDefinition.of(metric).report();
    float[] distances = new float[keys.size()];
    for (int i = 0; i < keys.size(); i++) {
      distances[i] = report.distance(score(keys.get(i)));
    }
    return distances;
  }

  public static int id(long key) {
    return (int) key;
  }

  public static float score(long key) {
    return Float.intBitsToFloat(flipIfNegative((int) (key >>> 32)));
  }

  /** Returns the distance that users see. */
  public static float distance(long key, Metric metric) {
    return MetricDefinition.of(metric).report().distance(score(key));
  }

  private static int flipIfNegative(int bits) {
    return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
  }
}
