package dev.nearbench.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The int8 codes by which a search walks the graph, for a quarter of the memory traffic. {@code
 * graph/encode.cl} makes the same.
 *
 * <p>A point's code is its offset from the centre times the scale, rounded and clamped. A query's
 * is halved as often as it must be to fit, and its weight makes up for that. The score of a point's
 * code x for a query's code q is the whole number {@code x.x - weight q.x}, or for the inner
 * product {@code -q.x}.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Quantizer(float[] centre, float scale, boolean distance) {
  private static final int MAX_CODE = 127;

  /** Below this dimension the codes would save little. */
  private static final int MIN_DIM = 16;

  // These two keep a score within an int.
  private static final int MAX_DIM = 4096;
  private static final int MAX_WEIGHT_SHIFT = 3;

  private static final int SAMPLE = 2048;

  /** The range is this much wider than that of the sample without its outermost thousandths. */
  private static final double HEADROOM = 1.15;

  /** An edge of this many steps of a code has its squared length rounded by about 3%. */
  private static final int MIN_EDGE_STEPS = 24;

  /** The share of the points for which the codes may be too coarse. */
  private static final double MAX_POOR_SHARE = 0.01;

  /**
   * Returns a quantizer unless its codes could not tell neighbours apart, as in tight clusters that
   * lie far from each other. It samples the targets of edges, since under the inner product a few
   * long vectors are everyone's neighbours.
   */
  static Optional<Quantizer> fit(
      Workers workers, RowSource rows, Metric metric, GraphLayout graph) {
    int dim = rows.dim();
    if (dim < MIN_DIM || dim > MAX_DIM) {
      return Optional.empty();
    }
    int degree = graph.degree();
    int[] ids =
        IntStream.of(Seeds.sample(1, 5, rows.count(), Math.min(rows.count(), SAMPLE)))
            .map(id -> graph.edges()[id * degree])
            .toArray();
    float[] points = rows.select(ids).array();
    float[] targets =
        rows.select(IntStream.of(ids).map(id -> graph.edges()[id * degree + degree / 4]).toArray())
            .array();
    float[] centre = new float[dim];
    double[] reaches = new double[dim];
    workers.forRanges(
        dim,
        16L * ids.length,
        (first, end) -> {
          double[] values = new double[ids.length];
          for (int axis = first; axis < end; axis++) {
            for (int i = 0; i < ids.length; i++) {
              values[i] = points[i * dim + axis];
            }
            Arrays.sort(values);
            double low = values[ids.length / 1000];
            double high = values[ids.length - 1 - ids.length / 1000];
            centre[axis] = (float) ((low + high) / 2);
            reaches[axis] = (high - low) / 2;
          }
        });
    float scale = (float) (MAX_CODE / (HEADROOM * DoubleStream.of(reaches).max().orElseThrow()));
    return Optional.of(new Quantizer(centre, scale, Score.of(metric).isDistance()))
        .filter(
            codes ->
                Float.isFinite(scale)
                    && IntStream.range(0, ids.length)
                            .filter(i -> codes.isPoor(points, targets, i * dim))
                            .count()
                        <= MAX_POOR_SHARE * ids.length);
  }

  public void encodePoint(float[] rows, int at, byte[] code) {
    for (int axis = 0; axis < centre.length; axis++) {
      code[axis] = rounded((rows[at + axis] - centre[axis]) * scale);
    }
  }

  /** Encodes a query, and returns its weight. */
  public int encodeQuery(float[] rows, int at, byte[] code) {
    float largest = 0;
    for (int axis = 0; axis < centre.length; axis++) {
      largest = Math.max(largest, Math.abs(queryOffset(rows[at + axis], axis)));
    }
    int shift = Math.max(Math.getExponent(largest) - 6, distance ? 0 : -120);
    float factor = Math.scalb(1f, -shift);
    for (int axis = 0; axis < centre.length; axis++) {
      code[axis] = rounded(queryOffset(rows[at + axis], axis) * factor);
    }
    return distance ? 2 << Math.min(shift, MAX_WEIGHT_SHIFT) : 1;
  }

  /**
   * Centring the points changes all of a query's products alike, but centring the query would not.
   */
  private float queryOffset(float value, int axis) {
    return distance ? clamped((value - centre[axis]) * scale, 0x1p100f) : value;
  }

  private static byte rounded(float value) {
    return (byte) Math.rint(clamped(value, MAX_CODE));
  }

  private static float clamped(float value, float limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
  }

  /**
   * Returns whether a point's edge is too short for the codes, or clamping moves the point by over
   * a quarter of it.
   */
  private boolean isPoor(float[] points, float[] targets, int at) {
    double squaredEdge = 0;
    double squaredLoss = 0;
    for (int axis = 0; axis < centre.length; axis++) {
      double gap = ((double) points[at + axis] - targets[at + axis]) * scale;
      double loss =
          Math.max(0, Math.abs((double) points[at + axis] - centre[axis]) * scale - MAX_CODE);
      squaredEdge += gap * gap;
      squaredLoss += loss * loss;
    }
    return squaredEdge < Math.max(MIN_EDGE_STEPS * MIN_EDGE_STEPS, 16 * squaredLoss);
  }
}
