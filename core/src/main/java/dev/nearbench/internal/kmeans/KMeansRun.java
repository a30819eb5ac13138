package dev.nearbench.internal.kmeans;

import dev.nearbench.Backend;
import dev.nearbench.KMeans;
import dev.nearbench.KMeansOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Variant;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.function.Function;

/**
 * One call of {@link Backend#kMeans}. The iterations run in float32: float64 data is rounded about
 * its median for them, and is then assigned to the centres in float64.
 *
 * @param backend finds each point's nearest centre at the end
 */
public record KMeansRun(
    Backend backend, Workers workers, Partitioner.Factory partitioners, KMeansOptions options) {
  private record Result(Points centres, Neighbors assignment, int iterations, boolean converged)
      implements KMeans {}

  public KMeans on(RowSource data) {
    check(data);
    Metric metric = options.metric();
    if (!Float64Metric.isNeeded(data, metric)) {
      try (Partitioner rows = partitioners.of(data, metric)) {
        return run(
            rows,
            Rounding.none(data.dim()),
            centres -> Points.of(centres, data.dim()),
            rows.rows());
      }
    }
    Float64Metric precise = new Float64Metric(metric, data.dim());
    RowSource prepared = precise.prepareOnHeap(workers, data, "data");
    Rounding rounding = Rounding.aboutMedian(prepared, precise);
    try (Partitioner rows =
        partitioners.of(rounding.apply(workers, prepared, precise.limit(), "data"), Metric.L2)) {
      return run(
          rows,
          rounding,
          centres -> Points.of(unprepared(rounding.undo(centres)), data.dim()),
          data);
    }
  }

  private void check(RowSource data) {
    boolean onlyAssigns = options.start().isPresent() && options.iterations() == 0;
    if (options.clusters() > data.count() && !onlyAssigns) {
      throw new IllegalArgumentException(
          "clusters is " + options.clusters() + " but n is " + data.count() + "; use 1 to n");
    }
    if (options.start().filter(start -> start.dim() != data.dim()).isPresent()) {
      throw new IllegalArgumentException(
          "the centres have dimension "
              + options.start().get().dim()
              + " but the data has dimension "
              + data.dim());
    }
  }

  /**
   * {@code report} gives the user's centres for those among the rows, to which {@code data} is then
   * assigned.
   */
  private KMeans run(
      Partitioner rows, Rounding rounding, Function<float[], Points> report, RowSource data) {
    float[] centres =
        options
            .start()
            .map(start -> rounded(start, rounding))
            .orElseGet(
                () ->
                    StartingCentres.choose(
                        workers, rows.rows(), options.clusters(), options.seed()));
    Lloyd lloyd = new Lloyd(workers, rows, centres, options.seed());
    float[] before = centres.clone();
    lloyd.run(options.iterations(), false, moved -> keepOnSphere(moved, before, rounding));
    Points found = report.apply(centres);
    try (KnnIndex index =
        Partitioner.suitsTree(found.size(), rounding.dim())
            ? backend.kdTree(found, options.metric(), Variant.TUNED)
            : backend.bruteForce(found, options.metric())) {
      return new Result(
          found,
          index.search(new SourcePoints(data, RowMetadata.NONE), 1),
          lloyd.iterations(),
          lloyd.converged());
    }
  }

  private float[] rounded(Points start, Rounding rounding) {
    Float64Metric precise = new Float64Metric(options.metric(), start.dim());
    RowSource prepared = precise.prepare(workers, SourcePoints.of(start).sharedRows(), "centres");
    double limit =
        Double.isFinite(rounding.limit())
            ? precise.limit()
            : CoordinateChecks.limit(Metric.L2, start.dim());
    return rounding.apply(workers, prepared, limit, "centres").array();
  }

  /**
   * A mean at the very middle of the sphere has no direction, so its centre goes back to its start.
   */
  private void keepOnSphere(float[] centres, float[] start, Rounding rounding) {
    if (options.metric().equals(Metric.L2)) {
      return;
    }
    int dim = rounding.dim();
    double[] means = rounding.undo(centres);
    for (int first = 0; first < means.length; first += dim) {
      double length = Rounding.none(dim).norm(means, first);
      for (int axis = 0; axis < dim; axis++) {
        centres[first + axis] =
            length > 0 ? rounding.apply(means[first + axis] / length, axis) : start[first + axis];
      }
    }
  }

  /** Turns points on the Earth's unit sphere into degrees, and leaves any others. */
  private double[] unprepared(double[] centres) {
    if (!options.metric().equals(Metric.HAVERSINE)) {
      return centres;
    }
    double[] degrees = new double[centres.length / 3 * 2];
    for (int row = 0; row < centres.length / 3; row++) {
      double x = centres[3 * row];
      double y = centres[3 * row + 1];
      degrees[2 * row] =
          Math.toDegrees(StrictMath.atan2(centres[3 * row + 2], StrictMath.hypot(x, y)));
      degrees[2 * row + 1] = Math.toDegrees(StrictMath.atan2(y, x));
    }
    return degrees;
  }
}
