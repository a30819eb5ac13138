package dev.nearbench.internal.search;

import dev.nearbench.Metric;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.refine.RefinedIndex;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.JoinedRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Function;

/**
 * How one kind of index is searched, whatever the precision of its points.
 *
 * @param builder builds the index, or else an exact one, on any part of the rows
 */
public record SearchPlan(
    Float64Store store, Metric metric, IndexEngines.Builder builder, boolean exact) {
  /** Builds the index. */
  public Searcher build(RowSource data) {
    return build(data, builder);
  }

  /** Builds the index by another builder than that of its parts. */
  public Searcher build(RowSource data, IndexEngines.Builder whole) {
    return build(data, rounding -> whole, exact);
  }

  /**
   * Does the same with a builder that must know how its rows were rounded.
   *
   * @param proves whether a float64 search must show that it found the best of what the engine
   *     searched, as it does for an exact index
   */
  public Searcher build(
      RowSource data, Function<Rounding, IndexEngines.Builder> whole, boolean proves) {
    if (!Float64Metric.isNeeded(data, metric)) {
      return new Float32Searcher(this, whole.apply(Rounding.none(data.dim())).apply(data, metric));
    }
    if (exact && Float64Parts.isNeeded(data, metric)) {
      return new Float64Parts(this, JoinedRows.immutable(data));
    }
    RowSource inArray =
        data.isImmutable() ? new DoubleRows(data.doubles(), data.dim(), data.prepared()) : data;
    RoundedRows rows = RoundedRows.of(store, metric, inArray);
    return new Float64Searcher(
        new RefinedIndex(rows, rows.build(whole.apply(rows.rounding())), builder, proves), exact);
  }
}
