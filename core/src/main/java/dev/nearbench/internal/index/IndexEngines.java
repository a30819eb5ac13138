package dev.nearbench.internal.index;

import dev.nearbench.Metric;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The engines of one index: for kNN, for ranges, or both over one tree. */
public final class IndexEngines {
  private final @Nullable KnnEngine knn;
  private final @Nullable RangeEngine ranges;

  /** Builds an index on float32 rows. */
  @FunctionalInterface
  public interface Builder extends BiFunction<RowSource, Metric, IndexEngines> {}

  private IndexEngines(@Nullable KnnEngine knn, @Nullable RangeEngine ranges) {
    this.knn = knn;
    this.ranges = ranges;
  }

  public static IndexEngines of(KnnEngine knn) {
    return new IndexEngines(knn, null);
  }

  public static IndexEngines of(RangeEngine ranges) {
    return new IndexEngines(null, ranges);
  }

  /** Releasing either engine must free both. */
  public static IndexEngines of(KnnEngine knn, RangeEngine ranges) {
    return new IndexEngines(knn, ranges);
  }

  public KnnEngine knn() {
    return Objects.requireNonNull(knn);
  }

  public RangeEngine ranges() {
    return Objects.requireNonNull(ranges);
  }

  /** Returns the indexed points in the order of their ids. */
  public RowSource rows() {
    return knn != null ? knn.rows() : ranges().rows();
  }

  public void release() {
    if (knn != null) {
      knn.release();
    } else {
      ranges().release();
    }
  }
}
