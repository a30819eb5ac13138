package dev.nearbench.conformance.internal.range;

import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** Range queries answered one pair at a time, and the check of a result against that. */
public abstract class RangeReference {
  /** A budget, in matches, for recomputing the distances that a result reports. */
  private static final long CONSISTENCY_WORK = 1L << 24;

  private final int size;
  private final int queries;

  /** The matches of some of the queries. */
  public record Answers(List<Row> rows) implements Serializable {}

  /** Bounds on a query's number of matches. They differ only in a metric with a tolerance. */
  public record Row(int query, int least, int most) implements Serializable {}

  private RangeReference(int size, int queries) {
    this.size = size;
    this.queries = queries;
  }

  public static RangeReference balls(Points data, Points centres, Metric metric, float radius) {
    Distances pairs = new Distances(data, centres, metric);
    return new RangeReference(data.size(), centres.size()) {
      @Override
      boolean inside(int query, int id, int leeway) {
        return pairs.distance(query, id) <= radius * (1 + leeway * pairs.tolerance());
      }

      @Override
      boolean agrees(int query, int id, float reported) {
        return pairs.agrees(reported, query, id) && reported <= radius;
      }

      @Override
      boolean followsPrevious(Matches found, int query, int rank) {
        return pairs.inOrder(
            query,
            found.id(query, rank - 1),
            found.preciseDistance(query, rank - 1),
            found.id(query, rank),
            found.preciseDistance(query, rank));
      }
    };
  }

  /** Takes data whose rows are points, or the two corners of boxes. */
  public static RangeReference windows(Points data, Boxes windows) {
    float[] objects = SourcePoints.arrayOf(data);
    float[] corners = SourcePoints.arrayOf(windows.corners());
    int dim = windows.dim();
    int width = data.dim();
    return new RangeReference(data.size(), windows.size()) {
      @Override
      boolean inside(int query, int id, int leeway) {
        for (int axis = 0; axis < dim; axis++) {
          if (objects[id * width + axis] > corners[(2 * query + 1) * dim + axis]
              || objects[(id + 1) * width - dim + axis] < corners[2 * query * dim + axis]) {
            return false;
          }
        }
        return true;
      }

      @Override
      boolean agrees(int query, int id, float reported) {
        return reported == 0;
      }

      @Override
      boolean followsPrevious(Matches found, int query, int rank) {
        return found.id(query, rank - 1) < found.id(query, rank);
      }
    };
  }

  /**
   * Returns whether a point matches a query. {@code leeway} moves the boundary by the metric's
   * tolerance: -1 for what must be inside, and 1 for what may be.
   */
  abstract boolean inside(int query, int id, int leeway);

  /** Returns whether a match may be reported at a distance. */
  abstract boolean agrees(int query, int id, float reported);

  /** Returns whether a match comes rightly after the one before it. */
  abstract boolean followsPrevious(Matches found, int query, int rank);

  /** Answers up to {@code samples} queries, evenly spread, the first and the last among them. */
  public Answers answer(int samples) {
    return new Answers(
        Distances.evenlySpaced(queries, samples)
            .parallel()
            .mapToObj(query -> new Row(query, count(query, -1), count(query, 1)))
            .toList());
  }

  /** Throws {@link WrongAnswerException} unless the answered queries have the right counts. */
  public void check(int[] counts, Answers answers) {
    Expect.that(counts.length == queries, queries + " queries, not " + counts.length);
    for (Row row : answers.rows()) {
      int count = counts[row.query()];
      Expect.that(
          count >= row.least() && count <= row.most(),
          row.least() + " matches for query " + row.query() + ", not " + count);
    }
  }

  /**
   * Checks the counts, and that the lists hold distinct true matches in order. Together these show
   * that no match is missing.
   */
  public void check(Matches found, Answers answers) {
    int[] counts = IntStream.range(0, found.queries()).map(found::count).toArray();
    check(counts, answers);
    answers.rows().forEach(row -> checkConsistent(found, row.query()));
    int stride = 1 + (int) (IntStream.of(counts).asLongStream().sum() / CONSISTENCY_WORK);
    IntStream.range(0, queries / stride)
        .parallel()
        .forEach(i -> checkConsistent(found, i * stride));
  }

  private void checkConsistent(Matches found, int query) {

    for (int rank = 0; rank < found.count(query); rank++) {
      int id = found.id(query, rank);
      float distance = found.distance(query, rank);
      boolean matches = id >= 0 && id < size && inside(query, id, 1) && agrees(query, id, distance);
      if (!matches || (rank > 0 && !followsPrevious(found, query, rank))) {
        throw new WrongAnswerException(
            "query "
                + query
                + ", rank "
                + rank
                + " is id "
                + id
                + " at "
                + distance
                + ", which is "
                + (matches ? "repeated or out of order" : "not a match at that distance"));
      }
    }
  }

  private int count(int query, int leeway) {
    int count = 0;
    for (int id = 0; id < size; id++) {
      count += inside(query, id, leeway) ? 1 : 0;
    }
    return count;
  }
}
