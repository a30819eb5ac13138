package dev.nearbench.cpu.internal.range;

import static dev.nearbench.internal.Sizes.ceilDiv;
import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.Scans;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.range.Regions;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;

/**
 * Radius and window queries: checks them, runs a {@link Matcher} on blocks of them in parallel, and
 * puts the matches back in the caller's order.
 */
public record CpuRangeEngine(Workers workers, int size, int dim, Matcher method)
    implements RangeEngine {
  private static final int BLOCK = 256;

  /** A sample of the queries is counted first, to refuse a result that would fill the heap. */
  private static final int SAMPLE_STRIDE = 128;

  @Override
  public ScoredIdLists list(RowSource rows, Regions regions) {
    return list(checked(rows, regions), regions);
  }

  @Override
  public int[] count(RowSource rows, Regions regions) {
    float[] queries = checked(rows, regions);
    return count(queries, method.order(queries, rows.dim()), regions);
  }

  @Override
  public RowSource rows() {
    return new HeapRows(method.data(), dim, true);
  }

  private float[] checked(RowSource rows, Regions regions) {
    return regions.windows()
        ? PointPreparation.boxes(workers, rows, true)
        : PointPreparation.of(workers, rows, regions.metric(), "queries");
  }

  /** Returns a count for every row of the queries; those not chosen get 0. */
  private int[] count(float[] queries, int[] chosen, Regions regions) {
    int[] counts = new int[queries.length / width(regions)];
    workers.forSearchBlocks(
        chosen.length,
        block(chosen.length),
        (first, end) -> {
          int[] block = Arrays.copyOfRange(chosen, first, end);
          scatter(method.count(queries, block, regions), block, counts);
        });
    return counts;
  }

  private ScoredIdLists list(float[] queries, Regions regions) {
    int[] order = method.order(queries, width(regions));
    refuseHugeResult(queries, order, regions);
    int length = block(order.length);
    ScoredIdList[] found = new ScoredIdList[ceilDiv(order.length, length)];
    int[] counts = new int[order.length + 1];
    workers.forSearchBlocks(
        order.length,
        length,
        (first, end) -> {
          int[] block = Arrays.copyOfRange(order, first, end);
          found[first / length] = new ScoredIdList();
          scatter(method.list(queries, block, regions, found[first / length]), block, counts);
        });
    long[] keys = new long[ScoredIdLists.checkedTotal(Scans.reduce(workers, counts))];
    int[] offsets = Scans.scan(workers, counts);
    workers.forBlocks(
        order.length,
        length,
        (first, end) -> {
          for (int place = first, from = 0; place < end; from += counts[order[place++]]) {
            found[first / length].copyTo(from, keys, offsets[order[place]], counts[order[place]]);
          }
        });
    return new ScoredIdLists(offsets, LongPages.of(keys));
  }

  private void refuseHugeResult(float[] queries, int[] order, Regions regions) {
    if ((long) order.length * size > Checks.MAX_ARRAY) {
      int[] sample = new int[ceilDiv(order.length, SAMPLE_STRIDE)];
      Arrays.setAll(sample, i -> order[i * SAMPLE_STRIDE]);
      long estimate = SAMPLE_STRIDE * Scans.reduce(workers, count(queries, sample, regions));
      long total = 0;
      int step = clamp(Checks.MAX_ARRAY / size, BLOCK * workers.threads(), order.length);
      for (long first = 0; estimate > Checks.MAX_ARRAY / 4 && first < order.length; first += step) {
        int[] batch =
            Arrays.copyOfRange(order, (int) first, (int) Math.min(order.length, first + step));
        total += Scans.reduce(workers, count(queries, batch, regions));
        ScoredIdLists.checkedTotal(total);
      }
    }
  }

  private int width(Regions regions) {
    return regions.windows() ? 2 * dim : dim;
  }

  private int block(int queries) {
    return clamp(queries / (4L * workers.threads()), 4, BLOCK) / 4 * 4;
  }

  private static void scatter(int[] values, int[] rows, int[] target) {
    for (int i = 0; i < rows.length; i++) {
      target[rows[i]] = values[i];
    }
  }

  /** A range search. Each call runs on one thread, for a block of query row numbers. */
  public interface Matcher {
    /** Returns the indexed points in the caller's order. */
    float[] data();

    /** Returns the rows of the queries in the order that suits the method. */
    int[] order(float[] queries, int width);

    /** Returns the number of matches of each query of the block. */
    int[] count(float[] queries, int[] block, Regions regions);

    /** Like {@link #count}, and also appends each query's keys to {@code found}, ascending. */
    int[] list(float[] queries, int[] block, Regions regions, ScoredIdList found);
  }
}
