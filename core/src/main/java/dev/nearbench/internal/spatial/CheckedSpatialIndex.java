package dev.nearbench.internal.spatial;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.SpatialIndex;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.range.CheckedRangeIndex;
import dev.nearbench.internal.range.RangeEngine;
import java.io.IOException;
import java.nio.file.Path;

/** A {@link SpatialIndex}: the checked kNN and range searches over one tree. */
public final class CheckedSpatialIndex extends CheckedRangeIndex implements SpatialIndex {
  private final KnnIndex knn;

  /** Two engines over one tree. Releasing either frees both. */
  public record TreeEngines(KnnEngine knn, RangeEngine ranges) {}

  public CheckedSpatialIndex(CheckedIndex index, IndexRecipe recipe, TreeEngines engines) {
    super(index, engines.ranges());
    knn = new CheckedKnnIndex(index, recipe, engines.knn());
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

  @Override
  public void save(Path file) throws IOException {
    knn.save(file);
  }
}
