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
import java.util.Arrays;

/**
 * One call of {@link Backend#kMeans}. Float64 data is rounded about its median for the first
 * iterations, and the last ones are in float64.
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
        float[] centres = start(rows, Rounding.none(data.dim()));
        Lloyd lloyd = iterate(rows, centres, Rounding.none(data.dim()), options.iterations());
        Points found = Points.of(centres, data.dim());
        return new Result(
            found,
            assign(new SourcePoints(rows.rows(), RowMetadata.NONE), found),
            lloyd.iterations(),
            lloyd.converged());
      }
    }
    Float64Metric precise = new Float64Metric(metric, data.dim());
    Points points = new SourcePoints(data, RowMetadata.NONE);
    if (options.iterations() == 0 && options.start().isPresent()) {
      return new Result(options.start().get(), assign(points, options.start().get()), 0, false);
    }
    RowSource prepared = precise.prepareOnHeap(workers, data, "data");
    Rounding rounding = Rounding.aboutMedian(prepared, precise);
    float[] rounded;
    int done;
    try (Partitioner rows =
        partitioners.of(rounding.apply(workers, prepared, precise.limit(), "data"), Metric.L2)) {
      rounded = start(rows, rounding);
      done = iterate(rows, rounded, rounding, options.iterations() - 1).iterations();
    }
    return finishInFloat64(points, prepared, rounding.dim(), rounding.undo(rounded), done);
  }

  private KMeans finishInFloat64(
      Points data, RowSource prepared, int dim, double[] centres, int done) {
    Float64Lloyd lloyd =
        new Float64Lloyd(workers, prepared, dim, !options.metric().equals(Metric.L2), centres);
    int[] before = {};
    for (int iterations = done; ; iterations++) {
      Points found = Points.of(unprepared(centres), data.dim());
      Neighbors assignment = assign(data, found);
      boolean converged = Arrays.equals(before, assignment.ids());
      if (converged || iterations == options.iterations()) {
        return new Result(found, assignment, iterations, converged);
      }
      before = lloyd.move(assignment) ? new int[0] : assignment.ids();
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

  private float[] start(Partitioner rows, Rounding rounding) {
    return options
        .start()
        .map(start -> rounded(start, rounding))
        .orElseGet(
            () -> StartingCentres.choose(workers, rows.rows(), options.clusters(), options.seed()));
  }

  private Lloyd iterate(Partitioner rows, float[] centres, Rounding rounding, int limit) {
    Lloyd lloyd = new Lloyd(workers, rows, centres, options.seed());
    float[] before = centres.clone();
    lloyd.run(limit, false, moved -> keepOnSphere(moved, before, rounding));
    return lloyd;
  }

  private Neighbors assign(Points data, Points centres) {
    try (KnnIndex index =
        Partitioner.suitsTree(centres.size(), centres.dim())
            ? backend.kdTree(centres, options.metric(), Variant.TUNED)
            : backend.bruteForce(centres, options.metric())) {
      return index.search(data, 1);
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
