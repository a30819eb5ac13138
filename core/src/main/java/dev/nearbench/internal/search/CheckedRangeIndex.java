package dev.nearbench.internal.search;

import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.Resident;
import dev.nearbench.SearchOptions;
import dev.nearbench.WindowIndex;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.refine.RescoredMatches;
import dev.nearbench.internal.rows.RowSource;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** The contracts of radius and window queries that are the same for every algorithm and backend. */
public class CheckedRangeIndex extends CheckedIndex implements RadiusIndex, WindowIndex {
  private final FilterCache searchers;
  private final Searcher whole;

  public CheckedRangeIndex(CheckedIndex index, FilterCache searchers) {
    super(index);
    this.searchers = searchers;
    whole = searchers.whole();
  }

  @Override
  public Matches within(Points queries, double radius, SearchOptions options) {
    check(queries, radius);
    return withQueries(queries, rows -> list(rows, radius, options, false));
  }

  @Override
  public Resident<Matches> withinResident(Points queries, double radius) {
    check(queries, radius);
    return withQueries(queries, rows -> whole.within(rows, radius, true)).asResident(backend);
  }

  @Override
  public Matches selfWithin(double radius, SearchOptions options) {
    Regions.checkRadius(radius);
    return lifetime.use(() -> list(whole.rows(), radius, options, true));
  }

  @Override
  public int[] countWithin(Points queries, double radius, SearchOptions options) {
    check(queries, radius);
    return withQueries(queries, rows -> count(rows, radius, options));
  }

  @Override
  public int[] selfCountWithin(double radius, SearchOptions options) {
    Regions.checkRadius(radius);
    int[] counts = lifetime.use(() -> count(whole.rows(), radius, options));
    subtractSelves(counts, options);
    return counts;
  }

  /**
   * Turns the counts around every point into a self-join's. An allowed point is in its own ball.
   */
  public static void subtractSelves(int[] counts, SearchOptions options) {
    options
        .allowed()
        .map(BitSet::stream)
        .orElseGet(() -> IntStream.range(0, counts.length))
        .forEach(id -> counts[id]--);
  }

  @Override
  public Resident<int[]> countWithinResident(Points queries, double radius) {
    check(queries, radius);
    return withQueries(queries, rows -> whole.count(rows, radius, true)).asResident(backend);
  }

  @Override
  public Matches overlapping(Boxes windows) {
    return overlapping(windows, false).readOnce();
  }

  @Override
  public Resident<Matches> overlappingResident(Boxes windows) {
    return overlapping(windows, true).asResident(backend);
  }

  private PendingResult<Matches> overlapping(Boxes windows, boolean resident) {
    checkDim("windows", windows.dim());
    if (MetricDefinition.of(metric()).preparation() != MetricDefinition.Preparation.NONE) {
      throw new IllegalArgumentException(
          "an index in "
              + metric()
              + " does not keep the coordinates; build one in l2 for windows");
    }
    return withQueries(windows.corners(), rows -> whole.overlapping(rows, resident));
  }

  private void check(Points queries, double radius) {
    checkDim("queries", queries.dim());
    Regions.checkRadius(radius);
  }

  private Matches list(RowSource queries, double radius, SearchOptions options, boolean selfJoin) {
    Optional<BitSet> filter = FilterCache.filterOf(options, size());
    if (filter.isEmpty()) {
      Matches found = whole.within(queries, radius, false).readOnce();
      return selfJoin ? new MatchesView(found, id -> id, true) : found;
    }
    return filter.get().isEmpty()
        ? new RescoredMatches(queries.count(), score -> score)
        : searchers.search(
            filter.get(),
            (part, ids) ->
                new MatchesView(
                    part.within(queries, radius, false).readOnce(), row -> ids[row], selfJoin));
  }

  private int[] count(RowSource queries, double radius, SearchOptions options) {
    Optional<BitSet> filter = FilterCache.filterOf(options, size());
    if (filter.isEmpty()) {
      return whole.count(queries, radius, false).readOnce();
    }
    return filter.get().isEmpty()
        ? new int[queries.count()]
        : searchers.search(
            filter.get(), (part, ids) -> part.count(queries, radius, false).readOnce());
  }
}
