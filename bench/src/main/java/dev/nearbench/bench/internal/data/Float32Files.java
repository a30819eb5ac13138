package dev.nearbench.bench.internal.data;

import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.metric.MetricDefinition;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.PointFile;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Turns a float64 file into the float32 points that the harness gives to every method, rivals and
 * plugins too. Where the metric allows, an axis that lies far from 0 is first moved to its median,
 * so that map coordinates keep their detail.
 */
final class Float32Files {
  /** An axis is moved if its median is this many times the typical spread. */
  private static final double FAR = 16;

  private Float32Files() {}

  static Dataset of(Dataset file) {
    Points data = file.data().points();
    double[] origin = new double[data.dim()];
    MetricDefinition metric = MetricDefinition.of(file.metric());
    if (SourcePoints.isFloat64(data)
        && data.size() > 0
        && metric.preparation() == MetricDefinition.Preparation.NONE
        && metric.score().isDistance()) {
      double[] rows = SourcePoints.doublesOf(data);
      Arrays.setAll(
          origin,
          axis ->
              originOf(
                  Distances.evenlySpaced(data.size(), 255)
                      .mapToDouble(row -> rows[row * data.dim() + axis])
                      .sorted()
                      .toArray()));
    }
    PointFile whole = file.data();
    return new Dataset(
        new PointFile(rounded(data, origin), whole.names(), whole.fileRows(), whole.labels()),
        file.queries().map(queries -> rounded(queries, origin)),
        file.metric(),
        file.truth());
  }

  /** Times are of searches from the heap, so a file is read in place only if it must be. */
  static Points onHeapIfRoomy(Points points) {
    RowSource rows = SourcePoints.rowsOf(points);
    long values = rows.size() * rows.dim();
    return rows.isImmutable()
            && values <= Checks.MAX_ARRAY
            && Heap.holds(3.0 * Float.BYTES * (double) values)
        ? new SourcePoints(HeapRows.copyOf(rows, 0, rows.count()), SourcePoints.metadataOf(points))
        : points;
  }

  private static double originOf(double[] sorted) {
    double median = sorted[sorted.length / 2];
    return Math.abs(median) > FAR * (sorted[3 * sorted.length / 4] - sorted[sorted.length / 4])
        ? median
        : 0;
  }

  private static Points rounded(Points points, double[] origin) {
    if (!SourcePoints.isFloat64(points) && DoubleStream.of(origin).allMatch(value -> value == 0)) {
      return onHeapIfRoomy(points);
    }
    double[] rows = SourcePoints.doublesOf(points);
    float[] rounded = new float[rows.length];
    for (int at = 0; at < rows.length; at++) {
      rounded[at] = (float) (rows[at] - origin[at % origin.length]);
    }
    return Points.of(rounded, points.dim());
  }
}
