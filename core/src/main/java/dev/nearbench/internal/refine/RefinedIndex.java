package dev.nearbench.internal.refine;

import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.BiConsumer;

/**
 * Float64 rows with the engines that search their rounded form.
 *
 * @param builder builds the same kind of index, or an exact one, on a part of the rows
 * @param exact whether the engines are exact
 */
public record RefinedIndex(
    RoundedRows data, IndexEngines engines, IndexEngines.Builder builder, boolean exact) {
  /** A nearer origin must divide a query's slack by this, so that the descent soon ends. */
  private static final double MIN_GAIN = 64;

  /** Builds the engines, and takes over the rows. */
  public static RefinedIndex of(RoundedRows data, IndexEngines.Builder builder, boolean exact) {
    return new RefinedIndex(data, data.build(builder), builder, exact);
  }

  /** Returns the same rows, searched by another view of the kNN engine. */
  public RefinedIndex with(KnnEngine knn) {
    return new RefinedIndex(data, IndexEngines.of(knn), builder, exact);
  }

  /**
   * Returns the side of the largest box whose centre is worth taking as the origin for a query with
   * this slack.
   */
  double maxSide(double slack) {
    return slack / data.bound().perNorm() / data.rounding().scale() / MIN_GAIN;
  }

  /**
   * Scans some of the chosen queries, and gives each group of the others to a search of an index
   * about a nearer origin.
   */
  void searchLocally(
      RowSource queries,
      int[] chosen,
      QueryGroups.Task task,
      BiConsumer<RefinedIndex, QueryGroups.Group> search) {
    if (chosen.length == 0) {
      return;
    }
    DoubleRows rows = new DoubleRows(data.rows().doubles(), data.rows().dim(), true);
    for (QueryGroups.Group group :
        QueryGroups.divide(
            data.workers(), data.metric(), rows.doubles(), queries.doubles(), chosen, task)) {
      Rounding nearer = Rounding.about(group.centre(), group.side(), data.metric());
      RefinedIndex local =
          of(
              RoundedRows.of(
                  data.store(), data.metric(), rows.select(data.workers(), group.rows()), nearer),
              builder,
              exact);
      try {
        search.accept(local, group);
      } finally {
        local.release();
      }
    }
  }

  public void release() {
    engines.release();
    data.release();
  }
}
