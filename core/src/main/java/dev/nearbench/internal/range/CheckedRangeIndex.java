package dev.nearbench.internal.range;

import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.Resident;
import dev.nearbench.WindowIndex;
import dev.nearbench.internal.CheckedIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import java.util.function.Supplier;

/** The contracts of radius and window queries that are the same for every algorithm and backend. */
public class CheckedRangeIndex extends CheckedIndex implements RadiusIndex, WindowIndex {
  private final RangeEngine engine;

  protected CheckedRangeIndex(
      Lifetime backend, int size, int dim, Metric metric, RangeEngine engine) {
    super(backend, size, dim, metric, engine::release);
    this.engine = engine;
  }

  /** Checks the data's shape, then builds the engine while the backend is open. */
  public static RadiusIndex build(
      Lifetime backend, Points data, Metric metric, Supplier<RangeEngine> builder) {
    Checks.data(data);
    return new CheckedRangeIndex(backend, data.size(), data.dim(), metric, backend.use(builder));
  }

  /** Does the same for boxes. */
  public static WindowIndex build(Lifetime backend, Boxes data, Supplier<RangeEngine> builder) {
    Checks.data(data.corners());
    return new CheckedRangeIndex(
        backend, data.size(), data.dim(), Metric.LINF, backend.use(builder));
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
    return new KeyedMatches(lifetime.use(() -> engine.listSelf(balls)).withoutOwnIds(), metric());
  }

  @Override
  public int[] countWithin(Points queries, float radius) {
    return lifetime.use(() -> engine.count(queries, balls(queries, radius)));
  }

  @Override
  public Resident<int[]> countWithinResident(Points queries, float radius) {
    return lifetime
        .use(() -> engine.countResident(queries, balls(queries, radius)))
        .within(backend);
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
    if (metric().equals(Metric.COSINE)) {
      throw new IllegalArgumentException(
          "an index in cosine holds only directions; build one in l2 for windows");
    }
    return Regions.WINDOWS;
  }

  private Matches list(Points rows, Regions regions) {
    return new KeyedMatches(lifetime.use(() -> engine.list(rows, regions)), regions.metric());
  }

  private Resident<Matches> listResident(Points rows, Regions regions) {
    return lifetime
        .use(() -> engine.listResident(rows, regions))
        .<Matches>map(lists -> new KeyedMatches(lists, regions.metric()))
        .within(backend);
  }
}
