package dev.nearbench.bench.internal.range;

import dev.nearbench.Boxes;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.bench.internal.workload.KeyProblems;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.rtree.RTreeType;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleSupplier;

/** Listing the points or boxes that overlap a cube around each of a batch of queries. */
public final class WindowFamily implements Family {
  private static final Parameter OBJECTS =
      Parameter.choice("objects", Parameter.Role.PROBLEM, "what is indexed", "points", "boxes");

  private static final List<Algorithm> ALGORITHMS =
      List.of(
          new Algorithm(
                  "r-tree-window",
                  "window queries in a Sort-Tile-Recursive R-tree",
                  "exact",
                  false,
                  List.of(
                      QueryRadius.RADIUS, OBJECTS, RTreeType.CAPACITY, DeviceParameters.SCRATCH))
              .searching(RTreeType.INSTANCE));

  @Override
  public String kind() {
    return "window";
  }

  @Override
  public List<Algorithm> algorithms() {
    return ALGORITHMS;
  }

  /** A cube is a ball in L-infinity, whatever metric the study names. */
  @Override
  public Problem withDefaults(Problem asked, Inputs inputs) {
    return QueryRadius.withDefaults(asked.withMetric(Metric.LINF.toString()), inputs);
  }

  @Override
  public Optional<String> unsupportedReason(Problem problem) {
    return PointProblems.unsupportedReason(problem)
        .or(
            () ->
                KeyProblems.unsupportedReason(
                    2L * problem.dim() * Math.max(problem.n(), problem.queries())));
  }

  @Override
  public CostEstimate cost(Cell cell) {
    return CostEstimate.searching(cell.problem(), 0, false);
  }

  @Override
  public Workload workload(Cell cell, Inputs inputs) {
    Points data = inputs.data(cell.problem());
    Points queries = inputs.queries(cell.problem());
    float reach = QueryRadius.of(cell.problem(), data, queries);
    Random sizes = Seeds.random(inputs.seed(), 2, 0);
    boolean boxes = OBJECTS.in(cell.params()).equals("boxes");
    return new WindowWorkload(
        cell,
        boxes ? around(data, () -> reach / 2 * sizes.nextFloat()).corners() : data,
        around(queries, () -> reach));
  }

  private static Boxes around(Points centres, DoubleSupplier halfSide) {
    float[] values = SourcePoints.arrayOf(centres);
    int dim = centres.dim();
    float[] corners = new float[2 * values.length];
    for (int i = 0; i < values.length; i++) {
      float half = (float) halfSide.getAsDouble();
      corners[i + i / dim * dim] = values[i] - half;
      corners[i + i / dim * dim + dim] = values[i] + half;
    }
    return Boxes.of(corners, dim);
  }
}
