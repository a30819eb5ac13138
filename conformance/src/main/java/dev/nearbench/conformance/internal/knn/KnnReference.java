package dev.nearbench.conformance.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.Recall;
import dev.nearbench.internal.knn.ScoredNeighbors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Exact kNN from {@link Distances}, and the check of a result against it. */
public final class KnnReference {
  /** A budget, in coordinates read, for recomputing the distances that a result reports. */
  private static final long CONSISTENCY_WORK = 1L << 28;

  /** Fills the row of a query for which a method found fewer than k neighbours. */
  public static final int MISSING = -1;

  private final Distances pairs;

  /** The right neighbours of some of the queries. */
  public record Answers(int k, List<Row> rows) implements Serializable {
    /** Takes the first k of each query's {@code depth} published ids, unless there are fewer. */
    public static Optional<Answers> published(int[] ids, int depth, int queries, int k) {
      return k > depth
          ? Optional.empty()
          : Optional.of(
              new Answers(
                  k,
                  IntStream.range(0, queries)
                      .mapToObj(
                          query ->
                              new Row(
                                  query, Arrays.copyOfRange(ids, query * depth, query * depth + k)))
                      .toList()));
    }
  }

  /** The ids of one query's neighbours, in order. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Row(int query, int[] ids) implements Serializable {}

  /**
   * How near an approximate result is to the answers.
   *
   * @param recall the share of its neighbours that are no farther than the true k-th
   * @param distanceRatio the mean of its k-th distance over the true one, where that is positive.
   *     For inner products of one sign, it is the larger magnitude over the smaller. A query with
   *     fewer than k neighbours is left out
   */
  public record Accuracy(Recall recall, double distanceRatio) {}

  /** Whether the neighbour found at a query's rank may stand for the reference's id there. */
  private interface RankCheck {
    boolean holds(int query, int rank, int id);
  }

  public KnnReference(Points data, Points queries, Metric metric) {
    this(new Distances(data, queries, metric));
  }

  private KnnReference(Distances pairs) {
    this.pairs = pairs;
  }

  /** Returns the reference for other queries, which shares the prepared data. */
  public KnnReference withQueries(Points queries) {
    return new KnnReference(pairs.withQueries(queries));
  }

  /** Answers up to {@code samples} queries, evenly spread, the first and the last among them. */
  public Answers answer(int k, int samples) {
    return new Answers(
        k,
        Distances.evenlySpaced(pairs.queries(), samples)
            .parallel()
            .mapToObj(query -> new Row(query, nearest(query, k)))
            .toList());
  }

  /** Returns the median, over the answered queries, of the distance to the k-th neighbour. */
  public float medianKthDistance(Answers answers) {
    double[] distances =
        answers.rows().stream()
            .mapToDouble(row -> pairs.distance(row.query(), row.ids()[answers.k() - 1]))
            .sorted()
            .toArray();
    return (float) distances[distances.length / 2];
  }

  /**
   * Throws {@link WrongAnswerException} unless the result has the answered queries right, and the
   * others hold distinct ids in order with their true distances.
   */
  public void check(Neighbors found, Answers answers) {
    check(
        found,
        answers,
        (query, rank, id) ->
            (pairs.tolerance() > 0 || found.id(query, rank) == id)
                && pairs.agrees(found.distance(query, rank), query, id));
  }

  /** Does as {@link #check}, for a method that rounds in its own way and so may swap near ties. */
  public void checkNearly(Neighbors found, Answers answers) {
    double slack = 2 * pairs.tolerance() + (pairs.dim() + 8) * 0x1p-23;
    check(
        found,
        answers,
        (query, rank, id) ->
            pairs.dissimilarity(query, found.id(query, rank))
                <= pairs.dissimilarity(query, id) + slack * pairs.magnitude(query, id));
  }

  private void check(Neighbors found, Answers answers, RankCheck rankCheck) {
    checkConsistent(found, answers);
    for (Row row : answers.rows()) {
      int query = row.query();
      for (int rank = 0; rank < answers.k(); rank++) {
        int id = row.ids()[rank];
        if (!rankCheck.holds(query, rank, id)) {
          throw wrong(
              found, query, rank, "the answer is id " + id + " at " + pairs.distance(query, id));
        }
      }
    }
  }

  /** Turns another library's k unordered ids a query into a sorted result with true distances. */
  public Neighbors ranked(int[] ids, int k, Metric metric) {
    checkIds(ids, k, 0);
    long[] keys = new long[ids.length];
    Arrays.parallelSetAll(keys, at -> pairs.order(at / k, ids[at]));
    IntStream.range(0, pairs.queries())
        .parallel()
        .forEach(query -> Arrays.sort(keys, query * k, (query + 1) * k));
    return new ScoredNeighbors(LongPages.of(keys), k, metric);
  }

  /** Grades a result, which must still hold distinct ids in order with their true distances. */
  public Accuracy grade(Neighbors found, Answers answers) {
    checkConsistent(found, answers);
    return grade(found::id, answers);
  }

  /** Grades k ids for each query, in any order. Those that are {@link #MISSING} are misses. */
  public Accuracy grade(int[] ids, Answers answers) {
    return grade((query, rank) -> ids[query * answers.k() + rank], answers);
  }

  private Accuracy grade(IntBinaryOperator ids, Answers answers) {
    int k = answers.k();
    int[] hits = new int[answers.rows().size()];
    double[] ratios = new double[hits.length];
    IntStream.range(0, hits.length)
        .parallel()
        .forEach(
            i -> {
              int query = answers.rows().get(i).query();
              float kth = pairs.dissimilarity(query, answers.rows().get(i).ids()[k - 1]);
              double foundKth = Double.NEGATIVE_INFINITY;
              for (int rank = 0; rank < k; rank++) {
                int id = ids.applyAsInt(query, rank);
                double found =
                    id == MISSING ? Double.POSITIVE_INFINITY : pairs.dissimilarity(query, id);
                hits[i] += found <= kth ? 1 : 0;
                foundKth = Math.max(foundKth, found);
              }
              // Two negative values are positive inner products, of which the true one is larger.
              ratios[i] = kth > 0 ? foundKth / kth : foundKth < 0 ? kth / foundKth : Double.NaN;
            });
    return new Accuracy(
        Recall.of(hits, k), DoubleStream.of(ratios).filter(Double::isFinite).average().orElse(1));
  }

  /** Throws unless each query has k ids of the data or {@link #MISSING}, with no id repeated. */
  public void checkPaddedIds(int[] ids, int k) {
    checkIds(ids, k, MISSING);
    for (int query = 0; query < pairs.queries(); query++) {
      int[] row = Arrays.copyOfRange(ids, query * k, (query + 1) * k);
      Arrays.sort(row);
      for (int rank = 1; rank < k; rank++) {
        if (row[rank] != MISSING && row[rank] == row[rank - 1]) {
          throw new WrongAnswerException(
              "query " + query + " has id " + row[rank] + " twice; fill a short row with -1");
        }
      }
    }
  }

  private void checkIds(int[] ids, int k, int least) {
    Expect.that(
        ids.length == (long) pairs.queries() * k,
        k + " ids for each query, not " + ids.length + " in all");
    for (int at = 0; at < ids.length; at++) {
      if (ids[at] < least || ids[at] >= pairs.points()) {
        throw new WrongAnswerException(
            "query " + at / k + " has id " + ids[at] + ", which is not in the data");
      }
    }
  }

  /** Throws unless a result holds distinct ids in order with their true distances. */
  public void checkConsistent(Neighbors found, Answers answers) {
    int count = pairs.queries();
    int k = answers.k();
    Expect.that(found.queries() == count && found.k() == k, count + " rows of " + k);
    answers.rows().forEach(row -> checkConsistent(found, row.query()));
    // A row that is not in cache costs as much as several more coordinates.
    int stride = 1 + (int) ((double) count * k * (pairs.dim() + 8) / CONSISTENCY_WORK);
    IntStream.range(0, count / stride).parallel().forEach(i -> checkConsistent(found, i * stride));
  }

  private void checkConsistent(Neighbors found, int query) {

    for (int rank = 0; rank < found.k(); rank++) {
      int id = found.id(query, rank);
      if (id < 0 || id >= pairs.points()) {
        throw wrong(found, query, rank, "that id is not in the data");
      }
      if (!pairs.agrees(found.distance(query, rank), query, id)) {
        throw wrong(found, query, rank, "its distance is " + pairs.distance(query, id));
      }
      if (rank > 0
          && !pairs.inOrder(
              query,
              found.id(query, rank - 1),
              found.preciseDistance(query, rank - 1),
              id,
              found.preciseDistance(query, rank))) {
        throw wrong(found, query, rank, "that is repeated or out of order");
      }
    }
    // With a tolerance, one id could come at two distances.
    Expect.that(
        pairs.tolerance() == 0
            || IntStream.range(0, found.k()).map(rank -> found.id(query, rank)).distinct().count()
                == found.k(),
        "no id to be repeated for query " + query);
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
    PriorityQueue<Long> best = new PriorityQueue<>(Comparator.reverseOrder());
    long worst = Long.MAX_VALUE;
    for (int id = 0; id < pairs.points(); id++) {
      long order = pairs.order(query, id);
      if (order < worst) {
        best.add(order);
        if (best.size() > k) {
          worst = best.remove();
        }
      }
    }
    return best.stream().sorted().mapToInt(Long::intValue).toArray();
  }

  /** Checks an approximate result's distances, and its recall on all the queries. */
  public void checkRecall(Neighbors found, double least) {
    double recall = grade(found, answer(found.k(), found.queries())).recall().mean();
    Expect.that(recall >= least, "a recall of " + least + ", not " + recall);
  }
}
