package dev.nearbench.internal.spatial;

import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.SpatialIndex;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.range.CheckedRangeIndex;
import dev.nearbench.internal.range.RangeEngine;
import java.util.function.Supplier;

/** One tree behind the checks of kNN and those of range queries. */
public final class CheckedSpatialIndex extends CheckedRangeIndex implements SpatialIndex {
  private final KnnIndex knn;

  /** Two engines over one tree. Releasing {@code ranges} frees both. */
  public record Engines(KnnEngine knn, RangeEngine ranges) {}

  private CheckedSpatialIndex(Lifetime backend, Points data, Metric metric, Engines engines) {
    super(backend, data.size(), data.dim(), metric, engines.ranges());
    knn = new CheckedKnnIndex(this, engines.knn());
  }

  /** Checks the data's shape, then builds the engines while the backend is open. */
  public static SpatialIndex of(
      Lifetime backend, Points data, Metric metric, Supplier<Engines> builder) {
    Checks.data(data);
    return new CheckedSpatialIndex(backend, data, metric, backend.use(builder));
  }

  @Override
  public Neighbors search(Points queries, int k) {
    return knn.search(queries, k);
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    return knn.searchResident(queries, k);
  }

  @Override
  public Neighbors selfJoin(int k) {
    return knn.selfJoin(k);
  }
}
