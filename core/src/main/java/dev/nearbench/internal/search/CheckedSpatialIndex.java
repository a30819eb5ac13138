package dev.nearbench.internal.search;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.SearchOptions;
import dev.nearbench.SpatialIndex;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.CheckedIndex;
import java.io.IOException;
import java.nio.file.Path;

/** A {@link SpatialIndex}: the checked kNN and range searches over one tree. */
public final class CheckedSpatialIndex extends CheckedRangeIndex implements SpatialIndex {
  private final KnnIndex knn;

  public CheckedSpatialIndex(CheckedIndex index, IndexRecipe recipe, FilterCache searchers) {
    super(index, searchers);
    knn = new CheckedKnnIndex(index, recipe, searchers, searchers.whole().engines().knn());
  }

  @Override
  public Neighbors search(Points queries, int k, SearchOptions options) {
    return knn.search(queries, k, options);
  }

  @Override
  public Resident<Neighbors> searchResident(Points queries, int k) {
    return knn.searchResident(queries, k);
  }

  @Override
  public Neighbors selfJoin(int k, SearchOptions options) {
    return knn.selfJoin(k, options);
  }

  @Override
  public SearchOptions calibrate(Points sampleQueries, int k, double recall) {
    return knn.calibrate(sampleQueries, k, recall);
  }

  @Override
  public void save(Path file) throws IOException {
    knn.save(file);
  }
}
