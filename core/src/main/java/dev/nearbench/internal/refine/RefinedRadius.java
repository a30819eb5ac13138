package dev.nearbench.internal.refine;

import dev.nearbench.Matches;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Float64 radius search. The engine searches a ball that is wider by the queries' slack, and its
 * matches are scored again in float64. A query whose slack is large beside the radius would get too
 * many, so it is searched about a nearer origin, by way of {@link QueryGroups}.
 *
 * <p>To count, the engine also searches a ball that is narrower by the slack. Only where the two
 * counts differ are the matches listed.
 */
public final class RefinedRadius {
  /** The most candidates that are listed at a time only to be counted. */
  private static final int KEYS_PER_BATCH = 1 << 24;

  private final RefinedIndex index;
  private final RoundedRows data;
  private final RowSource queries;
  private final double[] values;
  private final double maxScore;
  private final double reach;
  private final HeapRows rounded;

  /** The queries that this index is precise enough for, and the others. */
  private final int[] sharp;

  private final int[] blurred;

  /** The greatest slack of the sharp queries. */
  private final double slack;

  /**
   * Takes the sorted matches of a query. It is called from several threads, once for each query.
   */
  @FunctionalInterface
  private interface Sink {
    void accept(int query, ScoredRows matches);
  }

  private RefinedRadius(RefinedIndex index, RowSource queries, double maxScore) {
    this.index = index;
    this.queries = queries;
    this.maxScore = maxScore;
    data = index.data();
    values = queries.doubles();
    reach = data.metric().reach(maxScore);
    rounded = data.round(queries);
    // A ball of this radius has less than e times the volume.
    double widest = data.bound().outer(reach, 0) * (1 + 1.0 / data.metric().engineDim());
    double[] slacks = new double[queries.count()];
    data.workers()
        .forRanges(
            slacks.length,
            queries.dim(),
            (first, end) -> {
              for (int query = first; query < end; query++) {
                slacks[query] = data.slack(values, query);
              }
            });
    IntPredicate isSharp = query -> data.bound().outer(reach, slacks[query]) <= widest;
    sharp = IntStream.range(0, slacks.length).filter(isSharp).toArray();
    blurred = IntStream.range(0, slacks.length).filter(isSharp.negate()).toArray();
    slack = IntStream.of(sharp).mapToDouble(query -> slacks[query]).max().orElse(0);
  }

  /** Lists the rows within a radius of each prepared query. */
  public static Matches list(RefinedIndex index, RowSource queries, double radius) {
    Float64Metric metric = index.data().metric();
    RescoredMatches found = new RescoredMatches(queries.count(), metric::report);
    new RefinedRadius(index, queries, metric.maxScore(radius)).list(found::set);
    found.checkTotal();
    return found;
  }

  /** Counts what {@link #list} would find. */
  public static int[] count(RefinedIndex index, RowSource queries, double radius) {
    return new RefinedRadius(index, queries, index.data().metric().maxScore(radius)).count();
  }

  private void list(Sink sink) {
    listSharp(sharp, sink);
    index.searchLocally(
        queries,
        blurred,
        new Scan(sink),
        (local, group) ->
            new RefinedRadius(local, queries.select(group.queries()), maxScore)
                .list(
                    (query, matches) -> {
                      matches.renumber(group.rows());
                      sink.accept(group.queries()[query], matches);
                    }));
  }

  private int[] count() {
    int[] counts = new int[queries.count()];
    Sink counter = (query, matches) -> counts[query] = matches.size();
    RowSource asked = select(sharp);
    int[] atMost = index.engines().ranges().count(asked, outerBalls());
    double inner = data.bound().inner(data.metric().sureReach(maxScore), slack);
    int[] atLeast =
        inner > 0
            ? index.engines().ranges().count(asked, balls(Math.nextDown((float) inner)))
            : new int[sharp.length];
    IntStream.Builder batch = IntStream.builder();
    long keys = 0;
    for (int i = 0; i < sharp.length; i++) {
      counts[sharp[i]] = atMost[i];
      // A ball that holds every score needs no lower count.
      if (atLeast[i] != atMost[i] && maxScore < Double.MAX_VALUE) {
        batch.add(sharp[i]);
        keys += atMost[i];
      }
      if (keys >= KEYS_PER_BATCH || i == sharp.length - 1) {
        listSharp(batch.build().toArray(), counter);
        batch = IntStream.builder();
        keys = 0;
      }
    }
    index.searchLocally(
        queries,
        blurred,
        new Scan(counter),
        (local, group) -> {
          int[] found = new RefinedRadius(local, queries.select(group.queries()), maxScore).count();
          for (int i = 0; i < found.length; i++) {
            counts[group.queries()[i]] = found[i];
          }
        });
    return counts;
  }

  private void listSharp(int[] chosen, Sink sink) {
    if (chosen.length == 0) {
      return;
    }
    ScoredIdLists lists = index.engines().ranges().list(select(chosen), outerBalls());
    double[] points = data.rows().doubles();
    long weight = (lists.keys().size() / chosen.length + 1L) * queries.dim();
    data.workers()
        .forRanges(
            chosen.length,
            weight,
            (first, end) -> {
              ScoredRows matches = new ScoredRows();
              for (int i = first; i < end; i++) {
                matches.truncate(0);
                for (int at = lists.offsets()[i]; at < lists.offsets()[i + 1]; at++) {
                  addIfInside(matches, chosen[i], points, ScoredId.id(lists.keys().get(at)));
                }
                matches.sort();
                sink.accept(chosen[i], matches);
              }
            });
  }

  private void addIfInside(ScoredRows matches, int query, double[] points, int row) {
    double score = data.metric().score(values, query * queries.dim(), points, row * queries.dim());
    if (score <= maxScore) {
      matches.add(score, row);
    }
  }

  private RowSource select(int[] chosen) {
    return chosen.length == queries.count() ? rounded : rounded.select(chosen);
  }

  private Regions outerBalls() {
    return balls(Math.nextUp((float) data.bound().outer(reach, slack)));
  }

  private Regions balls(float radius) {
    return Regions.balls(data.metric().engineMetric(), Math.max(0, radius));
  }

  /** The search of the blurred queries. */
  private final class Scan implements QueryGroups.Task {
    private final Sink sink;

    Scan(Sink sink) {
      this.sink = sink;
    }

    @Override
    public double reach(int query) {
      return reach;
    }

    @Override
    public double maxSide(int query) {
      return index.maxSide(data.slack(values, query));
    }

    @Override
    public void scan(int query, int[] rows) {
      double[] points = data.rows().doubles();
      ScoredRows matches = new ScoredRows();
      for (int row : rows) {
        addIfInside(matches, query, points, row);
      }
      matches.sort();
      sink.accept(query, matches);
    }
  }
}
