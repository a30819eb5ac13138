package dev.nearbench.bench.internal.workload;

import dev.nearbench.reports.internal.model.Problem;

/**
 * Lower bounds on a cell's bytes moved and multiply-adds, for its share of the device's ceiling and
 * for the estimate of a run's time.
 *
 * @param bytes its inputs, read once, and its outputs, written once
 * @param multiplyAdds one for each coordinate of each pair that the method must score
 * @param tensor whether the method gives those to tensor cores where there are any
 */
public record CostEstimate(double bytes, double multiplyAdds, boolean tensor) {
  public static CostEstimate moving(double bytes) {
    return new CostEstimate(bytes, 0, false);
  }

  /** Returns the cost of a search that computes {@code others} scores for each point. */
  public static CostEstimate searching(Problem problem, double others, boolean tensor) {
    return new CostEstimate(
        4.0 * problem.dim() * ((double) problem.n() + problem.queries())
            + 8.0 * problem.queries() * problem.k(),
        others * problem.n() * problem.dim(),
        tensor);
  }
}
