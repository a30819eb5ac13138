package dev.nearbench.internal.refine;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.float64.Float64Store;
import dev.nearbench.internal.float64.RescoredNeighbors;
import dev.nearbench.internal.float64.RoundedRows;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.keys.KeySource;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The passes of density peaks over float64 points, in {@link PassUnits}. {@link QueryGroups}
 * divides the visitors into boxes so small that rounding about a box's centre hardly moves a
 * distance, and an engine runs the pass in each box. Links are float64's own, from {@link
 * RefinedKnn}, and their distances are in the user's units.
 */
public final class RefinedBlock implements BlockEngine {
  /** Rows are at most this many times dc from their origin, which moves a distance by 3e-5 dc. */
  private static final double MAX_SPREAD = 256;

  /** The same for a Gaussian pass, in which every pair's error counts. */
  static final double MAX_GAUSSIAN_SPREAD = 64;

  /** Distances below this, in the units of a pass, are too near {@link Rounding#MIN_MAGNITUDE}. */
  private static final double MIN_RESOLVED = 0x1p-20;

  private static final int FIRST_NEIGHBOURS = 8;
  private static final int GROWTH = 8;

  /** A visitor with no denser row among this many neighbours scans the denser rows. */
  private static final int MAX_NEIGHBOURS = 512;

  private final Builders builders;
  private final Workers workers;
  private final Float64Metric metric;
  private final PassUnits units;
  private final DoubleRows block;

  /** The float32 engines of a backend that the passes run on. */
  public record Builders(
      Float64Store store,
      Function<RowSource, BlockEngine> passes,
      IndexEngines.Builder nearest,
      Consumer<KeySource> sort) {}

  /** Checks the block, and keeps its array, which must not change. */
  public RefinedBlock(Builders builders, PassUnits units, RowSource points) {
    this.builders = builders;
    this.units = units;
    workers = builders.store().workers();
    metric =
        new Float64Metric(units.metric(), units.onEarth() && points.prepared() ? 2 : points.dim());
    block = metric.prepareOnHeap(workers, points, "data");
  }

  @Override
  public long[] histogram(PairPass pass, RowSource visitors) {
    AtomicLongArray counts = new AtomicLongArray(1 + PairPass.BINS);
    // The lowest bin must be resolved, since dc may be in it.
    run(
        pass,
        Math.sqrt(Float.intBitsToFloat(pass.low())),
        visitors,
        (visitor, rows, scores) -> {
          long below = 0;
          for (int row : rows) {
            int bits = Float.floatToIntBits((float) scores.applyAsDouble(row));
            if (bits < pass.low()) {
              below++;
            } else if (bits <= pass.limit()) {
              counts.incrementAndGet(1 + ((bits - pass.low()) >> pass.shift()));
            }
          }
          counts.addAndGet(0, below);
        },
        (engine, rounded, group) -> {
          long[] bins = engine.histogram(pass, rounded);
          for (int bin = 0; bin < bins.length; bin++) {
            counts.addAndGet(bin, bins[bin]);
          }
        });
    return IntStream.range(0, counts.length()).mapToLong(counts::get).toArray();
  }

  @Override
  public double[] densities(PairPass pass, RowSource visitors) {
    double[] sums = new double[visitors.count()];
    double dc =
        pass.step() == PairPass.Step.COUNT
            ? reach(pass)
            : 1 / Math.sqrt(Math.log(2)) / pass.scale();
    run(
        pass,
        dc,
        visitors,
        (visitor, rows, scores) ->
            sums[visitor] =
                IntStream.of(rows).mapToDouble(scores).map(score -> term(pass, score)).sum(),
        (engine, rounded, group) -> {
          double[] found = engine.densities(pass, rounded);
          for (int i = 0; i < found.length; i++) {
            sums[group.queries()[i]] = found[i];
          }
        });
    return sums;
  }

  @Override
  public float[] borders(
      PairPass pass, int[] labels, float[] rho, RowSource visitors, int[] visitorLabels) {
    float[] densest = new float[visitors.count()];
    run(
        pass,
        reach(pass),
        visitors,
        (visitor, rows, scores) ->
            densest[visitor] =
                (float)
                    IntStream.of(rows)
                        .filter(
                            row ->
                                pass.crosses(visitorLabels[visitor], labels[row])
                                    && scores.applyAsDouble(row)
                                        <= Float.intBitsToFloat(pass.limit()))
                        .mapToDouble(row -> rho[row])
                        .max()
                        .orElse(-1),
        (engine, rounded, group) -> {
          float[] ownRho = new float[group.rows().length];
          for (int i = 0; i < ownRho.length; i++) {
            ownRho[i] = rho[group.rows()[i]];
          }
          float[] found =
              engine.borders(
                  pass,
                  select(labels, group.rows()),
                  ownRho,
                  rounded,
                  select(visitorLabels, group.queries()));
          for (int i = 0; i < found.length; i++) {
            densest[group.queries()[i]] = found[i];
          }
        });
    return densest;
  }

  /**
   * The block is in order of falling density, so the first denser row among a visitor's neighbours
   * is its link.
   */
  @Override
  public long[] links(RowSource visitors, int[] denser) {
    DoubleRows queries = metric.prepareOnHeap(workers, visitors, "visitors");
    long[] links = new long[queries.count()];
    Arrays.fill(links, ScoredId.FAR);
    int[] open = IntStream.range(0, links.length).filter(visitor -> denser[visitor] > 0).toArray();
    RefinedIndex index =
        RefinedIndex.of(RoundedRows.of(builders.store(), metric, block), builders.nearest(), true);
    try {
      for (int k = FIRST_NEIGHBOURS; k <= MAX_NEIGHBOURS && open.length > 0; k *= GROWTH) {
        int[] asked = open;
        RescoredNeighbors found =
            RefinedKnn.search(index, queries.select(workers, asked), Math.min(k, block.count()));
        workers.forRanges(
            asked.length,
            k,
            (first, end) -> {
              for (int i = first; i < end; i++) {
                links[asked[i]] = firstBelow(found, i, denser[asked[i]]);
              }
            });
        open = IntStream.of(asked).filter(visitor -> links[visitor] == ScoredId.FAR).toArray();
      }
    } finally {
      index.release();
    }
    int[] rest = open;
    workers.forSearchBlocks(
        rest.length,
        1,
        (first, end) ->
            links[rest[first]] = nearestBelow(queries.doubles(), rest[first], denser[rest[first]]));
    return links;
  }

  private long firstBelow(RescoredNeighbors found, int query, int rows) {
    for (int rank = 0; rank < found.k(); rank++) {
      if (found.id(query, rank) < rows) {
        return link(found.score(query, rank), found.id(query, rank));
      }
    }
    return ScoredId.FAR;
  }

  private long nearestBelow(double[] queries, int query, int rows) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int row = 0; row < rows; row++) {
      double score = score(queries, query, row);
      if (score < least) {
        least = score;
        nearest = row;
      }
    }
    return link(least, nearest);
  }

  private long link(double score, int row) {
    return ScoredId.of((float) Math.min(Float.MAX_VALUE, metric.report(score)), row);
  }

  /**
   * A visitor's part of a pass, on the host. {@code scores} gives a row's, in the units of the
   * pass.
   */
  @FunctionalInterface
  private interface Scan {
    void run(int visitor, int[] rows, IntToDoubleFunction scores);
  }

  /** A group's part of a pass, on an engine over its rows. */
  @FunctionalInterface
  private interface Visit {
    void run(BlockEngine engine, RowSource roundedVisitors, QueryGroups.Group group);
  }

  /** Runs a pass that must resolve distances of about {@code dc}, in its own units. */
  private void run(PairPass pass, double dc, RowSource visitors, Scan scan, Visit visit) {
    DoubleRows queries = metric.prepareOnHeap(workers, visitors, "visitors");
    double[] values = queries.doubles();
    double reach =
        pass.limit() == PairPass.NEAREST.limit()
            ? Double.POSITIVE_INFINITY
            : reach(pass) / units.scale();
    // A row that matters is within reach of a visitor, and that is within half a diagonal of the
    // origin.
    double spare =
        (pass.scale() > 0 ? MAX_GAUSSIAN_SPREAD : MAX_SPREAD) * dc / units.scale() - reach;
    double maxSide =
        dc >= MIN_RESOLVED && spare > 0 ? 2 * reach + 2 * spare / Math.sqrt(metric.engineDim()) : 0;
    QueryGroups.Task task =
        new QueryGroups.Task() {
          @Override
          public double reach(int query) {
            return reach + metric.reachMargin();
          }

          @Override
          public double maxSide(int query) {
            return maxSide;
          }

          @Override
          public void scan(int query, int[] rows) {
            scan.run(query, rows, row -> units.score(score(values, query, row)));
          }
        };
    for (QueryGroups.Group group :
        QueryGroups.divide(
            workers,
            metric,
            block.doubles(),
            values,
            IntStream.range(0, queries.count()).toArray(),
            task)) {
      Rounding rounding =
          new Rounding(group.centre(), units.scale(), Rounding.MIN_MAGNITUDE, Float.MAX_VALUE);
      BlockEngine engine =
          builders
              .passes()
              .apply(
                  rounding.apply(
                      workers, block.select(workers, group.rows()), metric.limit(), "data"));
      try {
        visit.run(
            engine,
            rounding.apply(
                workers, queries.select(workers, group.queries()), metric.limit(), "visitors"),
            group);
      } finally {
        engine.release();
      }
    }
  }

  private double score(double[] queries, int query, int row) {
    return metric.score(queries, query * metric.width(), block.doubles(), row * metric.width());
  }

  private static double reach(PairPass pass) {
    return Math.sqrt(Float.intBitsToFloat(pass.limit()));
  }

  private static double term(PairPass pass, double score) {
    if (score > Float.intBitsToFloat(pass.limit())) {
      return 0;
    }
    double chord = Math.sqrt(score);
    double scaled =
        pass.scale()
            * (pass.step() == PairPass.Step.ARC_GAUSSIAN
                ? pass.diameter() * Math.asin(Math.min(1, chord / pass.diameter()))
                : chord);
    return pass.step() == PairPass.Step.COUNT ? 1 : Math.exp(-Math.log(2) * scaled * scaled);
  }

  private static int[] select(int[] values, int[] places) {
    return IntStream.of(places).map(place -> values[place]).toArray();
  }
}
