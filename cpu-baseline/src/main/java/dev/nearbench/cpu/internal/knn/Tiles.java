package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;

/**
 * The inner loops of brute force. A tile is one panel of {@link #ROWS} queries against one panel of
 * {@link #width} points; see {@link Panels}. The parameters {@code query} and {@code point} are the
 * first rows of those panels.
 */
public abstract class Tiles {
  static final int ROWS = 4;

  private static final boolean HAS_MODULE = VectorModule.load();
  private static final boolean SIMD = HAS_MODULE && !Boolean.getBoolean("nearbench.scalar");

  Tiles() {}

  /** Returns Vector API tiles if the JVM has that module and may use it, or else plain loops. */
  public static Tiles best() {
    return simd() ? VectorTiles.create() : new PlainTiles();
  }

  /** Returns whether the JVM was started without the Vector API. */
  public static boolean lacksVectorModule() {
    return !HAS_MODULE;
  }

  public static boolean simd() {
    return SIMD;
  }

  public abstract String description();

  abstract int width();

  /** Writes a tile of exact scores to {@code out} from {@code at}, in rows {@code pitch} apart. */
  abstract void score(
      Metric metric,
      Panels queries,
      int query,
      Panels points,
      int point,
      float[] out,
      int at,
      int pitch);

  /**
   * The test of {@link ProductFilter}: returns whether, for any pair of the tile, the point's bias
   * plus its product with the (negated) query is below the query's threshold.
   */
  abstract boolean anyPasses(
      Panels queries, int query, float[] thresholds, Panels points, int point, float[] biases);

  /** Returns the first index from {@code from} whose score is below the limit, or {@code end}. */
  public int nextBelow(float[] scores, int from, int end, float limit) {
    int at = from;
    while (at < end && scores[at] >= limit) {
      at++;
    }
    return at;
  }
}
