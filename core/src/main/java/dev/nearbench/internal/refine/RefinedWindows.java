package dev.nearbench.internal.refine;

import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.function.Function;

/**
 * Float64 window queries. {@link Rounding} keeps the order of the values on an axis, so a rounded
 * window overlaps all that the true one does. The engine's matches are then tested in float64.
 *
 * @param rows the indexed points, or the corners of the indexed boxes
 */
public record RefinedWindows(
    Workers workers, RowSource rows, Rounding rounding, RangeEngine engine) {
  /** Builds an engine on the rounded corners of boxes, and keeps a copy of the given ones. */
  public static RefinedWindows ofBoxes(
      Workers workers, RowSource corners, Function<RowSource, RangeEngine> builder) {
    RowSource copy = new DoubleRows(corners.doubles().clone(), corners.dim(), false);
    Rounding rounding = Rounding.aboutMedian(copy, new Float64Metric(Metric.LINF, copy.dim() / 2));
    return new RefinedWindows(workers, copy, rounding, builder.apply(round(copy, rounding, false)));
  }

  public Matches overlapping(RowSource windows) {
    ScoredIdLists lists = engine.list(round(windows, rounding, true), Regions.WINDOWS);
    double[] corners = windows.doubles();
    double[] indexed = rows.doubles();
    RescoredMatches found = new RescoredMatches(lists.queries(), score -> score);
    workers.forRanges(
        lists.queries(),
        lists.keys().size() / (lists.queries() + 1L) + 1,
        (first, end) -> {
          ScoredRows matches = new ScoredRows();
          for (int window = first; window < end; window++) {
            matches.truncate(0);
            for (int at = lists.offsets()[window]; at < lists.offsets()[window + 1]; at++) {
              int id = ScoredId.id(lists.keys().get(at));
              if (overlap(corners, window * windows.dim(), indexed, id * rows.dim())) {
                matches.add(0, id);
              }
            }
            found.set(window, matches);
          }
        });
    return found;
  }

  /** A point is a box whose two corners are the same values. */
  private boolean overlap(double[] windows, int window, double[] indexed, int lowest) {
    int dim = rounding.dim();
    int highest = lowest + rows.dim() - dim;
    for (int axis = 0; axis < dim; axis++) {
      if (indexed[highest + axis] < windows[window + axis]
          || indexed[lowest + axis] > windows[window + dim + axis]) {
        return false;
      }
    }
    return true;
  }

  /** Checks and rounds the corners of boxes. Those of windows may be infinite. */
  private static HeapRows round(RowSource boxes, Rounding rounding, boolean windows) {
    double[] corners = boxes.doubles();
    int dim = rounding.dim();
    double limit = windows ? Double.POSITIVE_INFINITY : Double.MAX_VALUE;
    float[] rounded = new float[corners.length];
    for (int row = 0; row < boxes.count(); row++) {
      for (int axis = 0, at = 2 * dim * row; axis < dim; axis++, at++) {
        double low = corners[at];
        double high = corners[at + dim];
        if (!(-limit <= low && low <= high && high <= limit)) {
          throw Checks.badBox(windows, row, axis, low, high);
        }
        rounded[at] = rounding.apply(low, axis);
        rounded[at + dim] = rounding.apply(high, axis);
      }
    }
    return new HeapRows(rounded, 2 * dim, false);
  }
}
