package dev.nearbench.internal.refine;

import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.float64.ScoredRows;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.peaks.CutoffRule;
import dev.nearbench.internal.peaks.HostPeaks;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The decision graph of float64 points, or of places on the Earth, from the passes of a {@link
 * RefinedBlock}.
 */
public final class RefinedPeaks extends HostPeaks {
  private final PassUnits units;
  private final DoubleRows rows;
  private final RefinedBlock block;

  private RefinedPeaks(
      Workers workers, PassUnits units, DoubleRows rows, RefinedBlock block, float cutoff) {
    super(workers, rows.count(), cutoff);
    this.units = units;
    this.rows = rows;
    this.block = block;
  }

  /**
   * Computes the graph.
   *
   * @param method builds another algorithm's graph of float32 rows. It finds dc and rho if one
   *     origin serves all the points
   */
  public static PeaksEngine of(
      RefinedBlock.Builders builders,
      RowSource data,
      Density density,
      Optional<BiFunction<RowSource, Density, PeaksEngine>> method) {
    Workers workers = builders.store().workers();
    Float64Metric metric = new Float64Metric(density.metric(), data.dim());
    DoubleRows rows =
        new DoubleRows(
            metric.prepareOnHeap(workers, data, "data").doubles().clone(), metric.width(), true);
    double rough =
        density.cutoff().map(Float::doubleValue).orElseGet(() -> roughCutoff(metric, rows));
    PassUnits units = PassUnits.of(density.metric(), rough);
    RefinedBlock block = new RefinedBlock(builders, units, rows);
    Optional<RowSource> rounded =
        method.flatMap(unused -> aboutOneOrigin(workers, metric, units, rows, rough));
    RefinedPeaks graph;
    if (rounded.isPresent()) {
      PeaksEngine other =
          method
              .orElseThrow()
              .apply(
                  rounded.get(),
                  density
                      .cutoff()
                      .map(dc -> density.withCutoff(units.toScaled(dc)))
                      .orElse(density));
      try {
        graph = new RefinedPeaks(workers, units, rows, block, units.toCutoff(other.cutoff()));
        System.arraycopy(other.rho(), 0, graph.rho, 0, graph.size());
      } finally {
        other.release();
      }
    } else {
      float cutoff =
          workers.phaseOf(
              PeaksPhases.CUTOFF,
              () ->
                  density
                      .cutoff()
                      .orElseGet(
                          () ->
                              units.toCutoff(
                                  CutoffRule.resolve(
                                      density, new Scores(metric, units, rows, block)))));
      graph = new RefinedPeaks(workers, units, rows, block, cutoff);
      workers.phase(PeaksPhases.DENSITY, () -> graph.sumDensities(density.kernel()));
    }
    workers.phase(PeaksPhases.DELTA, () -> graph.linkToDenser(builders));
    return graph;
  }

  @Override
  protected IntStream topByRhoDelta(int count) {
    ScoredRows ranks = new ScoredRows();
    // Ranks ascend, so once enough are held, a later one must have a lower score to enter.
    double below = Double.POSITIVE_INFINITY;
    double[] products = new double[size()];
    workers.forRanges(
        size(),
        1,
        (first, end) -> {
          for (int rank = first; rank < end; rank++) {
            products[rank] = (double) rho[order[rank]] * delta[order[rank]];
          }
        });
    for (int rank = 0; rank < size(); rank++) {
      if (-products[rank] < below) {
        ranks.add(-products[rank], rank);
        if (ranks.size() == 2L * count) {
          ranks.sort();
          ranks.truncate(count);
          below = ranks.score(count - 1);
        }
      }
    }
    ranks.sort();
    return IntStream.range(0, count).map(place -> order[ranks.id(place)]);
  }

  @Override
  protected void runBorders(
      BiFunction<Float, Metric, PairPass> pass, int[] labels, BorderSink sink) {
    float[] outside =
        block.borders(pass.apply(units.toScaled(cutoff), Metric.L2), labels, rho, rows, labels);
    for (int id = 0; id < outside.length; id++) {
      sink.put(id, outside[id]);
    }
  }

  private void sumDensities(Density.Kernel kernel) {
    double[] sums = block.densities(units.density(kernel, cutoff, size()), rows);
    for (int id = 0; id < sums.length; id++) {
      rho[id] = (float) Math.max(0, sums[id] - 1);
    }
  }

  private void linkToDenser(RefinedBlock.Builders builders) {
    // The sort is stable, and the bits of rho, which is not negative, have its order.
    int[] keys = new int[size()];
    Arrays.setAll(keys, id -> ~Float.floatToIntBits(rho[id]));
    Arrays.setAll(order, id -> id);
    builders.sort().accept(new HostKeys(keys, order));
    RowSource ranked = rows.select(workers, order);
    long[] byRank =
        new RefinedBlock(builders, units, ranked)
            .links(ranked, IntStream.range(0, size()).toArray());
    long[] links = new long[size()];
    workers.forRanges(
        size(),
        1,
        (first, end) -> {
          for (int rank = first; rank < end; rank++) {
            links[order[rank]] = byRank[rank];
          }
        });
    link(links);
  }

  /** Estimates the 2% rule's dc from a sample of the pairs of distinct points. */
  private static double roughCutoff(Float64Metric metric, RowSource rows) {
    double[] values = rows.doubles();
    int width = metric.width();
    CutoffRule.PairScore pairs =
        (one, other) -> metric.score(values, one * width, values, other * width);
    // The pairs with the first point find a distance even if nearly all points are equal.
    double score =
        CutoffRule.roughScore(rows.count(), rows.size(), pairs)
            .orElseGet(
                () ->
                    IntStream.range(0, rows.count())
                        .mapToDouble(row -> pairs.of(0, row))
                        .filter(each -> each > 0)
                        .min()
                        .orElse(1));
    return metric.report(score);
  }

  /**
   * Returns the rows in the units of a pass, if all are so near their median that rounding does no
   * harm.
   */
  private static Optional<RowSource> aboutOneOrigin(
      Workers workers, Float64Metric metric, PassUnits units, RowSource rows, double dc) {
    Rounding rounding =
        new Rounding(
            Rounding.aboutMedian(rows, metric).origin(),
            units.scale(),
            Rounding.MIN_MAGNITUDE,
            Float.MAX_VALUE);
    double[] values = rows.doubles();
    return !units.onEarth()
            && IntStream.range(0, rows.count())
                .allMatch(
                    row ->
                        rounding.norm(values, row * rows.dim())
                            <= RefinedBlock.MAX_GAUSSIAN_SPREAD * dc * units.scale())
        ? Optional.of(rounding.apply(workers, rows, metric.limit(), "data"))
        : Optional.empty();
  }

  /** The pairs as the 2% rule sees them. */
  private record Scores(Float64Metric precise, PassUnits units, RowSource rows, RefinedBlock block)
      implements PairScores {
    @Override
    public int size() {
      return rows.count();
    }

    @Override
    public Metric metric() {
      return Metric.L2;
    }

    @Override
    public float[] scores(int[] pairs) {
      float[] scores = new float[pairs.length / 2];
      for (int i = 0; i < scores.length; i++) {
        scores[i] =
            units.score(
                precise.score(
                    rows.doubles(),
                    pairs[2 * i] * rows.dim(),
                    rows.doubles(),
                    pairs[2 * i + 1] * rows.dim()));
      }
      return scores;
    }

    @Override
    public long[] histogram(PairPass pass) {
      return block.histogram(pass, rows);
    }
  }
}
