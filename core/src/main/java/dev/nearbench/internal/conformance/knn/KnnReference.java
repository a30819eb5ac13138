package dev.nearbench.internal.conformance.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.internal.HostPoints;
import dev.nearbench.internal.conformance.Expect;
import dev.nearbench.internal.conformance.WrongAnswerException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Exact kNN as the contract spells it, one pair at a time with a full sort, and the check of a
 * result against it. It shares no arithmetic with any backend.
 */
public final class KnnReference {
  /** Coordinates that the check of a result's own distances may read. */
  private static final long CONSISTENCY_WORK = 1L << 29;

  private final float[] data;
  private final float[] queries;
  private final int dim;
  private final Metric metric;

  /** The right neighbours of some of the queries. */
  public record Answers(int k, List<Row> rows) implements Serializable {}

  /** The ids of one query's neighbours, in order. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Row(int query, int[] ids) implements Serializable {}

  public KnnReference(Points data, Points queries, Metric metric) {
    this.dim = data.dim();
    this.metric = metric;
    this.data = measured(data);
    this.queries = measured(queries);
  }

  /** Answers up to {@code samples} queries, evenly spread, the first and the last among them. */
  public Answers answer(int k, int samples) {
    int count = queries.length / dim;
    int taken = Math.min(samples, count);
    return new Answers(
        k,
        IntStream.range(0, taken)
            .parallel()
            .map(i -> (int) ((long) i * (count - 1) / Math.max(1, taken - 1)))
            .mapToObj(query -> new Row(query, nearest(query, k)))
            .toList());
  }

  /**
   * Throws {@link WrongAnswerException} unless the result has the answered queries right, and the
   * others hold distinct ids in order with their true distances.
   */
  public void check(Neighbors found, Answers answers) {
    int count = queries.length / dim;
    int k = answers.k();
    Expect.that(found.queries() == count && found.k() == k, count + " rows of " + k);
    for (Row row : answers.rows()) {
      checkConsistent(found, row.query());
      for (int rank = 0; rank < k; rank++) {
        int id = row.ids()[rank];
        boolean maySwap = metric.tolerance(dim) > 0;
        if (!(maySwap || found.id(row.query(), rank) == id)
            || !agrees(found, row.query(), rank, id)) {
          throw wrong(
              found,
              row.query(),
              rank,
              "the answer is id " + id + " at " + distance(row.query(), id));
        }
      }
    }
    int stride = 1 + (int) ((double) count * k * dim / CONSISTENCY_WORK);
    IntStream.range(0, count / stride).parallel().forEach(i -> checkConsistent(found, i * stride));
  }

  private void checkConsistent(Neighbors found, int query) {
    Set<Integer> seen = new HashSet<>();
    long previous = -1;
    for (int rank = 0; rank < found.k(); rank++) {
      int id = found.id(query, rank);
      if (id < 0 || id >= data.length / dim || !seen.add(id)) {
        throw wrong(found, query, rank, "that id is repeated or not in the data");
      }
      if (!agrees(found, query, rank, id)) {
        throw wrong(found, query, rank, "its distance is " + distance(query, id));
      }
      long order =
          order(metric.tolerance(dim) > 0 ? found.distance(query, rank) : score(query, id), id);
      if (order < previous) {
        throw wrong(found, query, rank, "that is out of order");
      }
      previous = order;
    }
  }

  /** Returns whether the distance reported at a rank is that of the given point. */
  private boolean agrees(Neighbors found, int query, int rank, int id) {
    float truth = distance(query, id);
    return Math.abs(found.distance(query, rank) - truth) <= metric.tolerance(dim) * truth;
  }

  private static WrongAnswerException wrong(Neighbors found, int query, int rank, String why) {
    return new WrongAnswerException(
        "query "
            + query
            + ", rank "
            + rank
            + " is id "
            + found.id(query, rank)
            + " at "
            + found.distance(query, rank)
            + ", but "
            + why);
  }

  private int[] nearest(int query, int k) {
    long[] all = new long[data.length / dim];
    Arrays.setAll(all, id -> order(score(query, id), id));
    Arrays.sort(all);
    return Arrays.stream(all, 0, k).mapToInt(entry -> (int) entry).toArray();
  }

  private static long order(float score, int id) {
    return ((long) Float.floatToIntBits(score) << 32) + id;
  }

  private float distance(int query, int id) {
    float score = score(query, id);
    return switch (metric.kind()) {
      case L2 -> (float) Math.sqrt(score);
      case COSINE -> score * 0.5f;
      case L1, LINF, LP -> score;
    };
  }

  private float score(int query, int id) {
    Metric.Kind kind = metric.kind();
    float score = 0;
    for (int j = 0; j < dim; j++) {
      float gap = Math.abs(queries[query * dim + j] - data[id * dim + j]);
      if (kind == Metric.Kind.L2 || kind == Metric.Kind.COSINE) {
        score = Math.fma(gap, gap, score);
      } else {
        score = kind == Metric.Kind.L1 ? score + gap : Math.max(score, gap);
      }
    }
    return kind == Metric.Kind.LP && score > 0 ? minkowski(query, id, score) : score;
  }

  /** Sums in float64, relative to the largest gap so that no power leaves the range. */
  private float minkowski(int query, int id, double largest) {
    double sum = 0;
    for (int j = 0; j < dim; j++) {
      double gap = Math.abs((double) queries[query * dim + j] - data[id * dim + j]);
      sum += Math.pow(gap / largest, metric.p());
    }
    return (float) (largest * Math.pow(sum, 1.0 / metric.p()));
  }

  /** Returns the vectors that distances are measured between. */
  private float[] measured(Points points) {
    if (metric.kind() != Metric.Kind.COSINE) {
      return HostPoints.arrayOf(points);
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
}
