package dev.nearbench.bench.internal.cli;

import dev.nearbench.DeviceInfo;
import dev.nearbench.internal.bruteforce.BruteForceType;
import dev.nearbench.internal.graph.GraphType;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.Calibration;

/**
 * Rough costs of building an index and searching it once at a recall near 0.95, in the pairs of
 * points that brute force scores in the same time. They are estimated from runs on {@code
 * manifold}, Fashion-MNIST and word vectors.
 *
 * @param ivfQuery an inverted file's query, over the root of n
 * @param graphQuery a graph's query
 * @param graphPoint the choice of one point's edges
 * @param streamedPoint bringing one point to the device again, and indexing it
 * @param startUp the multiply-adds that take as long as the first run of an index's further code
 */
record SearchCosts(
    double ivfQuery, double graphQuery, double graphPoint, double streamedPoint, double startUp) {
  /** The searches of a sample that calibrating and measuring take, in exact ones. */
  private static final int SAMPLE_SEARCHES = 3;

  /** A graph's build searches for each point's neighbours, which are more than a usual query's. */
  private static final double NEIGHBOURS_FACTOR = 1.5;

  /** The searches, of any size, that a build and its calibration make. */
  private static final int PASSES = 16;

  static SearchCosts on(DeviceInfo device) {
    return device.gpu()
        ? new SearchCosts(200, 1.4e5, 7e5, 3e4, 5e13)
        : new SearchCosts(50, 8000, 5000, 100, 3e10 * device.computeUnits());
  }

  /**
   * Returns brute force, the inverted file or the graph, whichever is likely to be done first.
   *
   * @param kept whether the devices can keep an index, or else stream it in each search
   */
  IndexType quickest(int size, int dim, int queries, int k, boolean kept) {
    double shared =
        startUp / dim
            + (kept ? 0 : PASSES * streamedPoint * size)
            + IvfType.pairsToBuild(size)
            + (double) SAMPLE_SEARCHES * Calibration.sampleSize(k) * size;
    double probing = ivfQuery * Math.sqrt(size);
    double ivf = shared + probing * queries;
    double graph =
        shared
            + (NEIGHBOURS_FACTOR * probing + graphPoint) * size
            + graphQuery * Math.max(1, k / 20.0) * queries;
    if ((double) size * queries <= Math.min(ivf, graph)) {
      return BruteForceType.FILTER;
    }
    return ivf <= graph ? IvfType.INSTANCE : GraphType.INSTANCE;
  }
}
