package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Cases;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import dev.nearbench.conformance.internal.support.Shape;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** {@link BlockPasses} against a plain loop over the pairs. */
final class BlockCases {
  private static final int CLUSTERS = 3;

  private final Points block;
  private final Points visitors;
  private final Distances pairs;
  private final float dc;

  private BlockCases(Shape shape, int n, int visiting, int dim) {
    float[] all = shape.draw(n + visiting, dim, new SplittableRandom(n)).toArray();
    block = Points.of(Arrays.copyOf(all, n * dim), dim);
    // The first visitor is a point of the block.
    visitors = Points.of(Arrays.copyOfRange(all, (n - 1) * dim, all.length - dim), dim);
    pairs = new Distances(block, visitors, Metric.L2);
    dc = Math.max(Float.MIN_NORMAL, pairs.distance(visiting - 1, n / 2) / 2);
  }

  static List<ConformanceCase> all(boolean full) {
    Cases cases = new Cases("density-peaks, between blocks");
    for (Shape shape : Shape.values()) {
      for (int dim : full ? new int[] {1, 2, 5, 9, 130} : new int[] {2, 11}) {
        cases.add(
            shape + ", dim " + dim,
            backend -> {
              new BlockCases(shape, full ? 3000 : 300, 150, dim).check(backend);
              new BlockCases(shape, 1, 40, dim).check(backend);
              new BlockCases(shape, 70, 1, dim).check(backend);
            },
            shape.tags());
      }
    }
    return cases.list();
  }

  private void check(Backend backend) {
    try (BlockPasses passes = StandardBackend.of(backend).blockPasses(block)) {
      densities(passes);
      links(passes);
      borders(passes);
    }
  }

  private void densities(BlockPasses passes) {
    PairPass nearer = PairPass.density(Density.Kernel.CUTOFF, dc, Metric.L2, block.size());
    double[] counts = passes.densities(nearer, visitors);
    double[] sums =
        passes.densities(
            PairPass.density(Density.Kernel.GAUSSIAN, dc, Metric.L2, block.size()), visitors);
    for (int visitor = 0; visitor < visitors.size(); visitor++) {
      long count = 0;
      double sum = 0;
      for (int row = 0; row < block.size(); row++) {
        count += pairs.distance(visitor, row) < dc ? 1 : 0;
        sum += Math.exp(-Math.pow((double) pairs.distance(visitor, row) / dc, 2));
      }
      Expect.that(counts[visitor] == count, count + " points near visitor " + visitor);
      Expect.that(
          Math.abs(sums[visitor] - sum) <= 1e-5 * (1 + sum),
          "a density of " + sum + " at visitor " + visitor);
    }
    long binned =
        Arrays.stream(
                passes.histogram(PairPass.histogram(nearer.limit() / 2, nearer.limit()), visitors))
            .sum();
    Expect.that(
        binned == Arrays.stream(counts).sum(), "a histogram of the pairs that were counted");
  }

  private void links(BlockPasses passes) {
    int[] denser = new SplittableRandom(1).ints(visitors.size(), 0, block.size() + 1).toArray();
    long[] links = passes.links(visitors, denser);
    for (int visitor = 0; visitor < visitors.size(); visitor++) {
      long link = ScoredId.FAR;
      for (int row = 0; row < denser[visitor]; row++) {
        link = Math.min(link, ScoredId.of(pairs.distance(visitor, row), row));
      }
      Expect.that(
          links[visitor] == link, "visitor " + visitor + " to follow row " + ScoredId.id(link));
    }
  }

  private void borders(BlockPasses passes) {
    // Equal points must have equal rho.
    float[] rho = new float[block.size()];
    for (int row = 0; row < rho.length; row++) {
      rho[row] = pairs.distance(0, row);
    }
    int[] labels = IntStream.range(0, rho.length).map(row -> CLUSTERS * row / rho.length).toArray();
    int[] visiting = new SplittableRandom(2).ints(visitors.size(), 0, CLUSTERS).toArray();
    float[] found = passes.borders(PairPass.border(dc, Metric.L2), labels, rho, visitors, visiting);
    for (int visitor = 0; visitor < visitors.size(); visitor++) {
      float densest = -1;
      for (int row = 0; row < rho.length; row++) {
        if (labels[row] != visiting[visitor] && pairs.distance(visitor, row) <= dc) {
          densest = Math.max(densest, rho[row]);
        }
      }
      Expect.that(
          found[visitor] == densest,
          "a rho of " + densest + " beyond visitor " + visitor + "'s border");
    }
  }
}
