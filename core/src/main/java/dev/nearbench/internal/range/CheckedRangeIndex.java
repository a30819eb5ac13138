package dev.nearbench.internal.range;

import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.Resident;
import dev.nearbench.WindowIndex;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.metric.MetricDefinition;

/** The contracts of radius and window queries that are the same for every algorithm and backend. */
public class CheckedRangeIndex extends CheckedIndex implements RadiusIndex, WindowIndex {
  private final RangeEngine engine;

  public CheckedRangeIndex(CheckedIndex index, RangeEngine engine) {
    super(index);
    this.engine = engine;
  }

  @Override
  public Matches within(Points queries, float radius) {
    return list(queries, balls(queries, radius));
  }

  @Override
  public Resident<Matches> withinResident(Points queries, float radius) {
    return listResident(queries, balls(queries, radius));
  }

  @Override
  public Matches selfWithin(float radius) {
    Regions balls = Regions.balls(metric(), radius);
    return new KeyedMatches(
        lifetime.use(() -> engine.list(engine.rows(), balls)).withoutOwnIds(), metric());
  }

  @Override
  public int[] countWithin(Points queries, float radius) {
    Regions balls = balls(queries, radius);
    return withQueries(queries, rows -> engine.count(rows, balls));
  }

  @Override
  public Resident<int[]> countWithinResident(Points queries, float radius) {
    Regions balls = balls(queries, radius);
    return withQueries(queries, rows -> engine.countResident(rows, balls)).asResident(backend);
  }

  @Override
  public Matches overlapping(Boxes windows) {
    return list(windows.corners(), windows(windows));
  }

  @Override
  public Resident<Matches> overlappingResident(Boxes windows) {
    return listResident(windows.corners(), windows(windows));
  }

  private Regions balls(Points queries, float radius) {
    checkDim("queries", queries.dim());
    return Regions.balls(metric(), radius);
  }

  private Regions windows(Boxes windows) {
    checkDim("windows", windows.dim());
    if (MetricDefinition.of(metric()).preparation() != MetricDefinition.Preparation.NONE) {
      throw new IllegalArgumentException(
          "an index in "
              + metric()
              + " does not keep the coordinates; build one in l2 for windows");
    }
    return Regions.WINDOWS;
  }

  private Matches list(Points queries, Regions regions) {
    return new KeyedMatches(
        withQueries(queries, rows -> engine.list(rows, regions)), regions.metric());
  }

  private Resident<Matches> listResident(Points queries, Regions regions) {
    return withQueries(queries, rows -> engine.listResident(rows, regions))
        .<Matches>map(lists -> new KeyedMatches(lists, regions.metric()))
        .asResident(backend);
  }
}
