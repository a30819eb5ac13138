package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.knn.Keys;
import dev.nearbench.Metric;
/**
 * One thread's current query, a point or a window, and its {@link Keys} to rows and nodes. A node's
 * score is the metric's own formula on the gaps to its box. Every step of that formula is monotonic,
 * rounding included, so no row inside has a lower key.
 */
public final class Probe {
  private final Metric metric;
  private final int dim;
  private final float[] low;
  private final float[] high;
  private final float[] gaps;

  /** Whether this is a point in L2 with two or three axes, which has code without loops. */
  private final boolean plain;

  Probe(Metric metric, int dim, boolean window) {
    this.metric = metric.equals(Metric.COSINE) ? Metric.L2 : metric;
    this.dim = dim;
    low = new float[dim];
    high = window ? new float[dim] : low;
    gaps = new float[dim];
    plain = this.metric.equals(Metric.L2) && (dim == 2 || dim == 3);
  }

  /** Takes a row of queries. */
  void load(float[] queries, int row) {
    boolean window = high != low;
    int at = row * (window ? 2 * dim : dim);
    System.arraycopy(queries, at, low, 0, dim);
    if (window) {
      System.arraycopy(queries, at + dim, high, 0, dim);
    }
  }

  /** Returns the point, or the window's lowest corner, for reading. */
  public float[] point() {
    return low;
  }

  long rowKey(Rows rows, int row) {
    float[] values = rows.values;
    int at = row * rows.width;
    if (plain) {
      float z = dim == 3 ? low[2] - values[at + 2] : 0;
      return Keys.of(squared(low[0] - values[at], low[1] - values[at + 1], z), rows.ids[row]);
    }
    for (int axis = 0; axis < dim; axis++) {
      gaps[axis] =
          high == low
              ? Math.abs(low[axis] - values[at + axis])
              : gap(axis, values[at + axis], values[at + rows.width - dim + axis]);
    }
    return Keys.of(score(), rows.ids[row]);
  }

  /** Returns a key that no row below the node undercuts. */
  public long nodeKey(Nodes nodes, int node) {
    int leastId = nodes.words[node * nodes.width + 2 * dim];
    if (plain) {
      float z = dim == 3 ? gap(nodes, node, 2) : 0;
      return Keys.of(squared(gap(nodes, node, 0), gap(nodes, node, 1), z), leastId);
    }
    if (leastId == Integer.MAX_VALUE) {
      return Keys.FAR;
    }
    for (int axis = 0; axis < dim; axis++) {
      gaps[axis] = gap(nodes, node, axis);
    }
    return Keys.of(score(), leastId);
  }

  /** Returns whether every row below a node that is not empty has a key below a ball's limit. */
  public boolean covers(Nodes nodes, int node, long limit) {
    for (int axis = 0; axis < dim; axis++) {
      gaps[axis] =
          Math.max(low[axis] - nodes.side(node, axis), nodes.side(node, dim + axis) - low[axis]);
    }
    // Lp is monotonic only within its tolerance.
    return high == low && metric.kind() != Metric.Kind.LP && Keys.above(score()) <= limit;
  }

  /** Returns a key that no point on one side of a plane undercuts. */
  public long sideKey(int axis, float plane, boolean upper) {
    float gap = Math.max(0, upper ? plane - high[axis] : low[axis] - plane);
    return Keys.of(metric.kind() == Metric.Kind.L2 ? gap * gap : gap, 0);
  }

  private static float squared(float x, float y, float z) {
    return Math.fma(z, z, Math.fma(y, y, x * x));
  }

  private float gap(Nodes nodes, int node, int axis) {
    return gap(axis, nodes.side(node, axis), nodes.side(node, dim + axis));
  }

  /** Compares bits, which order positive floats and are far cheaper than {@code Math.max}. */
  private float gap(int axis, float from, float to) {
    int before = Float.floatToRawIntBits(from - high[axis]);
    int after = Float.floatToRawIntBits(low[axis] - to);
    return Float.intBitsToFloat(Math.max(0, Math.max(before, after)));
  }

  private float score() {
    Metric.Kind kind = metric.kind();
    float score = 0;
    for (float gap : gaps) {
      score =
          kind == Metric.Kind.L2
              ? Math.fma(gap, gap, score)
              : kind == Metric.Kind.L1 ? score + gap : Math.max(score, gap);
    }
    return kind == Metric.Kind.LP && score > 0 ? minkowski(score) : score;
  }

  /** Sums powers relative to the largest gap, so that none leaves the range. */
  private float minkowski(double largest) {
    double sum = 0;
    for (float gap : gaps) {
      sum += Math.pow(gap / largest, metric.p());
    }
    return (float) (largest * Math.pow(sum, 1.0 / metric.p()));
  }
}
