package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;

/**
 * The inner loops: one panel of {@link #ROWS} queries against one panel of {@link #width} points.
 * Both are named by their first row, a multiple of their width.
 */
public abstract class Tiles {
  static final int ROWS = 4;

  private static final boolean HAS_MODULE =
      ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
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

  /**
   * Writes the scores of query {@code query + r} to {@code out}, from {@code at + r * pitch} on.
   */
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
   * Returns whether any point's bias plus its product with a query is below that query's threshold.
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
