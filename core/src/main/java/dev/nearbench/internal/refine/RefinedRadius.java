package dev.nearbench.internal.refine;

import dev.nearbench.Matches;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.float64.RadiusRescoring;
import dev.nearbench.internal.float64.RescoredLists;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Float64 radius search by {@link RadiusRescoring}, on the device if it can, and otherwise with the
 * rounding and scoring on the host. A query whose slack is large beside the radius would get too
 * many candidates, so it is searched about a nearer origin, by way of {@link QueryGroups}.
 *
 * <p>To count, the engine also searches a ball that is narrower by the slack. Only where the two
 * counts differ are the matches listed.
 */
public final class RefinedRadius {
  /** The most candidates that are listed at a time only to be counted. */
  private static final int KEYS_PER_BATCH = 1 << 24;

  private final RefinedIndex index;
  private final RoundedRows data;
  private final RadiusRescoring round;
  private final RowSource queries;
  private final double[] values;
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
    data = index.data();
    round = new RadiusRescoring(data, maxScore);
    values = queries.doubles();
    rounded = data.round(queries);
    double[] norms = new double[queries.count()];
    data.workers()
        .forRanges(
            norms.length,
            queries.dim(),
            (first, end) -> {
              for (int query = first; query < end; query++) {
                norms[query] = data.rounding().norm(values, query * queries.dim());
              }
            });
    double maxNorm = round.maxSharpNorm();
    blurred = IntStream.range(0, norms.length).filter(query -> norms[query] > maxNorm).toArray();
    sharp =
        blurred.length == 0
            ? IntStream.range(0, norms.length).toArray()
            : IntStream.range(0, norms.length).filter(query -> norms[query] <= maxNorm).toArray();
    slack =
        data.bound().slack(IntStream.of(sharp).mapToDouble(query -> norms[query]).max().orElse(0));
  }

  /** Lists the rows within a radius of each prepared query. */
  public static Matches list(RefinedIndex index, RowSource queries, double radius) {
    double maxScore = index.data().metric().maxScore(radius);
    Optional<RescoredLists> onDevice =
        index
            .engines()
            .ranges()
            .listAndRescore(queries, new RadiusRescoring(index.data(), maxScore));
    if (onDevice.isPresent()) {
      return onDevice.get();
    }
    RefinedRadius search = new RefinedRadius(index, queries, maxScore);
    if (search.blurred.length == 0) {
      return search.listSharp(search.sharp);
    }
    RescoredMatches found = new RescoredMatches(queries.count(), index.data().metric()::report);
    search.list(found::set);
    found.checkTotal();
    return found;
  }

  /** Counts what {@link #list} would find. */
  public static int[] count(RefinedIndex index, RowSource queries, double radius) {
    double maxScore = index.data().metric().maxScore(radius);
    return index
        .engines()
        .ranges()
        .countAndRescore(queries, new RadiusRescoring(index.data(), maxScore))
        .orElseGet(() -> new RefinedRadius(index, queries, maxScore).count());
  }

  private void list(Sink sink) {
    RescoredLists lists = listSharp(sharp);
    data.workers()
        .forRanges(
            sharp.length,
            queries.dim(),
            (first, end) -> {
              ScoredRows matches = new ScoredRows();
              for (int i = first; i < end; i++) {
                matches.truncate(0);
                for (int rank = 0, count = lists.count(i); rank < count; rank++) {
                  matches.add(lists.score(i, rank), lists.id(i, rank));
                }
                sink.accept(sharp[i], matches);
              }
            });
    index.searchLocally(
        queries,
        blurred,
        new Scan(sink),
        (local, group) ->
            new RefinedRadius(local, queries.select(group.queries()), round.maxScore())
                .list(
                    (query, matches) -> {
                      matches.renumber(group.rows());
                      sink.accept(group.queries()[query], matches);
                    }));
  }

  private int[] count() {
    int[] counts = new int[queries.count()];
    RowSource asked = select(sharp);
    int[] atMost = index.engines().ranges().count(asked, balls(round.outerRadius(slack)));
    float inner = round.innerRadius(slack);
    int[] atLeast =
        inner > 0 ? index.engines().ranges().count(asked, balls(inner)) : new int[sharp.length];
    IntStream.Builder batch = IntStream.builder();
    long keys = 0;
    for (int i = 0; i < sharp.length; i++) {
      counts[sharp[i]] = atMost[i];
      // A ball that holds every score needs no lower count.
      if (atLeast[i] != atMost[i] && round.maxScore() < Double.MAX_VALUE) {
        batch.add(sharp[i]);
        keys += atMost[i];
      }
      if (keys >= KEYS_PER_BATCH || (i == sharp.length - 1 && keys > 0)) {
        int[] unsure = batch.build().toArray();
        RescoredLists lists = listSharp(unsure);
        IntStream.range(0, unsure.length)
            .forEach(place -> counts[unsure[place]] = lists.count(place));
        batch = IntStream.builder();
        keys = 0;
      }
    }
    index.searchLocally(
        queries,
        blurred,
        new Scan((query, matches) -> counts[query] = matches.size()),
        (local, group) -> {
          int[] found =
              new RefinedRadius(local, queries.select(group.queries()), round.maxScore()).count();
          for (int i = 0; i < found.length; i++) {
            counts[group.queries()[i]] = found[i];
          }
        });
    return counts;
  }

  /** The engine's keys are overwritten with the scores. */
  private RescoredLists listSharp(int[] chosen) {
    ScoredIdLists lists =
        chosen.length == 0
            ? new ScoredIdLists(new int[1], LongPages.of(new long[0]))
            : index.engines().ranges().list(select(chosen), balls(round.outerRadius(slack)));
    LongPages keys = lists.keys();
    int[] ids = new int[keys.size()];
    double[] points = data.rows().doubles();
    data.workers()
        .forRanges(
            chosen.length,
            (ids.length / (chosen.length + 1L) + 1) * queries.dim(),
            (first, end) -> {
              ScoredRows list = new ScoredRows();
              for (int i = first; i < end; i++) {
                int start = lists.offsets()[i];
                list.truncate(0);
                for (int at = start; at < lists.offsets()[i + 1]; at++) {
                  int row = ScoredId.id(keys.get(at));
                  list.add(score(chosen[i], points, row), row);
                }
                list.sort();
                for (int rank = 0; rank < list.size(); rank++) {
                  keys.set(start + rank, Double.doubleToRawLongBits(list.score(rank)));
                  ids[start + rank] = list.id(rank);
                }
              }
            });
    return new RescoredLists(round, lists.offsets(), keys, at -> ids[at]);
  }

  private double score(int query, double[] points, int row) {
    return data.metric().score(values, query * queries.dim(), points, row * queries.dim());
  }

  private RowSource select(int[] chosen) {
    return chosen.length == queries.count() ? rounded : rounded.select(chosen);
  }

  private Regions balls(float radius) {
    return Regions.balls(data.metric().engineMetric(), radius);
  }

  /** The search of the blurred queries. */
  private final class Scan implements QueryGroups.Task {
    private final Sink sink;

    Scan(Sink sink) {
      this.sink = sink;
    }

    @Override
    public double reach(int query) {
      return round.reach();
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
        double score = score(query, points, row);
        if (score <= round.maxScore()) {
          matches.add(score, row);
        }
      }
      matches.sort();
      sink.accept(query, matches);
    }
  }
}
