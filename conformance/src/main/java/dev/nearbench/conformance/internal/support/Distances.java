package dev.nearbench.conformance.internal.support;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.Optional;
import java.util.stream.IntStream;

/** Distances as {@link Metric} defines them, one pair at a time. No backend shares this code. */
public final class Distances {
  private final Points given;
  private final ReferenceRows data;
  private final float[] queries;
  private final int dim;
  private final Metric metric;

  /** Present for the metrics that are defined only in float64. */
  private final Optional<Float64Distances> precise;

  public Distances(Points data, Points queries, Metric metric) {
    this(data, new ReferenceRows(data, metric), queries, metric);
  }

  private Distances(Points given, ReferenceRows data, Points queries, Metric metric) {
    this.given = given;
    this.data = data;
    this.dim = given.dim();
    this.metric = metric;
    this.queries = prepared(queries, metric);
    precise =
        switch (metric.kind()) {
          case HAVERSINE, PERIODIC -> Optional.of(new Float64Distances(given, queries, metric));
          case L2, L1, LINF, LP, COSINE, INNER_PRODUCT -> Optional.empty();
        };
  }

  /** Returns the distances from other queries to the same data. */
  public Distances withQueries(Points others) {
    return new Distances(given, data, others, metric);
  }

  /** Returns up to {@code samples} evenly spaced rows, the first and the last among them. */
  public static IntStream evenlySpaced(int rows, int samples) {
    int taken = Math.min(samples, rows);
    return IntStream.range(0, taken)
        .map(i -> (int) ((long) i * (rows - 1) / Math.max(1, taken - 1)));
  }

  public int points() {
    return given.size();
  }

  public int queries() {
    return queries.length / dim;
  }

  public int dim() {
    return dim;
  }

  /** Returns the relative error that a distance may have. */
  public double tolerance() {
    return precise.isPresent() ? 1e-6 : metric.tolerance(dim);
  }

  /** Returns whether a reported distance is that of a pair. */
  public boolean agrees(float reported, int query, int id) {
    float truth = distance(query, id);
    return Math.abs(reported - truth)
        <= tolerance() * Math.abs(truth)
            + (precise.isPresent() ? precise.get().tolerance(truth) : 0);
  }

  /** Returns whether a result may list one id at its reported distance just before another. */
  public boolean inOrder(
      int query, int first, double firstDistance, int second, double secondDistance) {
    if (tolerance() == 0) {
      return order(query, first) < order(query, second);
    }
    // Float64 scores that differ can have the same distance.
    return firstDistance < secondDistance
        || (firstDistance == secondDistance
            && (precise.isPresent() ? first != second : first < second));
  }

  /** Returns a number that ascends by score and then id, with the id in its lower half. */
  public long order(int query, int id) {
    return order(score(query, id), id);
  }

  private static long order(float score, int id) {
    long magnitude = Float.floatToIntBits(Math.abs(score));
    return ((score < 0 ? ~magnitude : magnitude) << 32) + id;
  }

  public float distance(int query, int id) {
    float score = score(query, id);
    return switch (metric.kind()) {
      case L2 -> (float) Math.sqrt(score);
      case COSINE -> score * 0.5f;
      case L1, LINF, LP, HAVERSINE, PERIODIC -> score;
      case INNER_PRODUCT -> 0 - score;
    };
  }

  /** Returns the distance, or minus the inner product, so that lower is always nearer. */
  public float dissimilarity(int query, int id) {
    return metric.kind() == Metric.Kind.INNER_PRODUCT ? score(query, id) : distance(query, id);
  }

  /**
   * Returns the scale of a pair's rounding error: its distance or, for the inner product, the sum
   * of its terms' magnitudes.
   */
  public double magnitude(int query, int id) {
    return metric.kind() == Metric.Kind.INNER_PRODUCT
        ? IntStream.range(0, dim)
            .mapToDouble(j -> Math.abs((double) queries[query * dim + j] * coordinate(id, j)))
            .sum()
        : distance(query, id);
  }

  private float score(int query, int id) {
    if (precise.isPresent()) {
      return (float) precise.get().distance(query, id);
    }
    Metric.Kind kind = metric.kind();
    ReferenceRows.Block block = data.holding(id);
    float[] rows = block.values();
    int start = (id - block.first()) * dim;
    float score = 0;
    for (int j = 0; j < dim; j++) {
      float a = queries[query * dim + j];
      float b = rows[start + j];
      score =
          switch (kind) {
            case L2, COSINE -> Math.fma(a - b, a - b, score);
            case L1 -> score + Math.abs(a - b);
            case LINF, LP -> Math.max(score, Math.abs(a - b));
            case INNER_PRODUCT -> Math.fma(a, b, score);
            case HAVERSINE, PERIODIC ->
                throw new IllegalStateException(kind + " has no float32 form");
          };
    }
    return switch (kind) {
      case L2, COSINE, L1, LINF, HAVERSINE, PERIODIC -> score;
      case LP -> score > 0 ? minkowski(query, id, score) : 0;
      case INNER_PRODUCT -> 0 - score;
    };
  }

  private float coordinate(int id, int axis) {
    ReferenceRows.Block block = data.holding(id);
    return block.values()[(id - block.first()) * dim + axis];
  }

  /** Sums in float64, relative to the largest gap so that no power leaves the range. */
  private float minkowski(int query, int id, double largest) {
    double sum = 0;
    for (int j = 0; j < dim; j++) {
      double gap = Math.abs((double) queries[query * dim + j] - coordinate(id, j));
      sum += Math.pow(gap / largest, metric.p());
    }
    return (float) (largest * Math.pow(sum, 1.0 / metric.p()));
  }

  /** Returns the vectors that distances are measured between. */
  public static float[] prepared(Points points, Metric metric) {
    int dim = points.dim();
    if (metric.kind() != Metric.Kind.COSINE) {
      return SourcePoints.arrayOf(points);
    }
    float[] unit = points.toArray();
    for (int start = 0; start < unit.length; start += dim) {
      double squared = 0;
      for (int j = start; j < start + dim; j++) {
        squared += (double) unit[j] * unit[j];
      }
      for (int j = start; j < start + dim; j++) {
        unit[j] = (float) (unit[j] / Math.sqrt(squared));
      }
    }
    return unit;
  }

  /** Checks that a query's neighbour of a rank is a given point, at its true distance. */
  public void expectNeighbour(Neighbors found, int query, int rank, int id) {
    Expect.that(
        found.id(query, rank) == id && agrees(found.distance(query, rank), query, id),
        "id " + id + " at rank " + rank + " of query " + query + ", not " + found.id(query, rank));
  }
}
