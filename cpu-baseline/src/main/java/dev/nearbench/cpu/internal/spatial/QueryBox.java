package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.metric.ScoredId;

/**
 * One thread's current query, as a box: a window, or a point whose two corners are the same array.
 * It scores indexed points and bounding boxes by the metric's formula on the gaps along each axis.
 *
 * <p>Every step of that formula is monotonic, rounding included, so a bounding box's score is a
 * lower bound for all the rows inside it.
 */
public final class QueryBox {
  final Score formula;
  private final float exponent;
  final float[] low;
  final float[] high;

  /** The scores of the group that {@link #within} saw last. */
  final float[] scores = new float[LeafScorer.GROUP];

  /** A walk of a {@link BoxTree} may skip the nodes that have no id below this. */
  int idBound = Integer.MAX_VALUE;

  private final float[] gaps;

  QueryBox(Metric metric, int dim, boolean window) {
    formula = Score.of(metric);
    exponent = metric.p();
    low = new float[dim];
    high = window ? new float[dim] : low;
    gaps = new float[dim];
  }

  /** Loads the query from a row of an array. */
  void load(float[] queries, int row) {
    int dim = low.length;
    boolean window = high != low;
    int at = row * (window ? 2 * dim : dim);
    System.arraycopy(queries, at, low, 0, dim);
    if (window) {
      System.arraycopy(queries, at + dim, high, 0, dim);
    }
  }

  /** Loads the query from an indexed point. */
  void load(ColumnarRows rows, int row) {
    for (int axis = 0; axis < low.length; axis++) {
      low[axis] = rows.coordinate(row, axis);
    }
  }

  /** Returns the point, or the window's lowest corner, for reading. */
  public float[] point() {
    return low;
  }

  /**
   * Scores a group: up to {@link LeafScorer#GROUP} of the rows from {@code first} to {@code end}.
   * Returns a bit mask of those whose score is at most that of the limit.
   */
  int within(ColumnarRows rows, int first, int end, long limit) {
    if (end - first == 1) {
      scores[0] = score(rows, first);
      return scores[0] <= ScoredId.score(limit) ? 1 : 0;
    }
    return LeafScorer.Best.INSTANCE.within(this, rows, first, ScoredId.score(limit))
        & ((1 << Math.min(LeafScorer.GROUP, end - first)) - 1);
  }

  /** Returns the {@link ScoredId} of a row in the group that was scored last. */
  long key(ColumnarRows rows, int first, int lane) {
    return ScoredId.of(scores[lane], rows.ids[first + lane]);
  }

  /** Returns whether every point of a box has a key below a ball's limit. */
  boolean covers(ColumnarRows boxes, int box, long limit) {
    // Lp is monotonic only within its tolerance.
    return high == low && formula != Score.LP && ScoredId.above(farthest(boxes, box)) <= limit;
  }

  /** Returns the score of a box's farthest corner from the point. */
  float farthest(ColumnarRows boxes, int box) {
    for (int axis = 0; axis < gaps.length; axis++) {
      gaps[axis] =
          Math.max(low[axis] - boxes.coordinate(box, axis), boxes.upper(axis)[box] - low[axis]);
    }
    return scoreGaps();
  }

  /** Returns a lower bound on the keys of the points on one side of a splitting plane. */
  public long sideKey(int axis, float plane, boolean upper) {
    float gap = Math.max(0, upper ? plane - high[axis] : low[axis] - plane);
    return ScoredId.of(addGap(0, gap), 0);
  }

  /** Scores one point or box. Gaps are compared by their bits, far cheaper than a float maximum. */
  float score(ColumnarRows rows, int row) {
    for (int axis = 0; axis < gaps.length; axis++) {
      int before = Float.floatToRawIntBits(rows.coordinate(row, axis) - high[axis]);
      int after = Float.floatToRawIntBits(low[axis] - rows.upper(axis)[row]);
      gaps[axis] = Float.intBitsToFloat(Math.max(0, Math.max(before, after)));
    }
    return scoreGaps();
  }

  private float scoreGaps() {
    float score = 0;
    for (float gap : gaps) {
      score = addGap(score, gap);
    }
    return formula == Score.LP && score > 0 ? minkowski(score) : score;
  }

  /** For Lp the running score is the largest gap, which {@link #minkowski} needs. */
  private float addGap(float score, float gap) {
    return switch (formula) {
      case L2 -> Math.fma(gap, gap, score);
      case L1 -> score + gap;
      case LINF, LP -> Math.max(score, gap);
      case INNER_PRODUCT -> throw new IllegalStateException("gaps do not bound " + formula);
    };
  }

  /** Sums powers relative to the largest gap, so that none leaves the range. */
  private float minkowski(double largest) {
    double sum = 0;
    for (float gap : gaps) {
      sum += Math.pow(gap / largest, exponent);
    }
    return (float) (largest * Math.pow(sum, 1.0 / exponent));
  }
}
