package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.cpu.internal.points.Measurable;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.internal.Held;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.knn.KnnEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Checks data and queries, and deals a search out in {@link Part}s. */
public final class CpuKnnEngine implements KnnEngine {
  /** With fewer queries to a thread, reading the points takes longer than comparing them. */
  private static final int LEAST_BLOCK = 32;

  /** The coordinates of a block of queries, which should stay in the second-level cache. */
  private static final int BLOCK_FLOATS = 1 << 15;

  private final Workers workers;
  private final Metric metric;
  private final Panels data;
  private final PanelSearch method;

  public CpuKnnEngine(
      Workers workers, Points points, Metric metric, Function<Panels, PanelSearch> builder) {
    this.workers = workers;
    this.metric = metric;
    data =
        Panels.of(
            workers,
            Measurable.of(workers, points, metric, "data"),
            points.dim(),
            Tiles.best().width());
    method = builder.apply(data);
  }

  @Override
  public LongPages search(Points queries, int k) {
    return LongPages.of(searchRows(Measurable.of(workers, queries, metric, "queries"), k));
  }

  @Override
  public Held<LongPages> searchResident(Points queries, int k) {
    return Held.of(search(queries, k));
  }

  @Override
  public LongPages searchSelf(int k) {
    return LongPages.of(searchRows(data.toRows(), k));
  }

  @Override
  public void release() {
    // The garbage collector frees the panels.
  }

  private long[] searchRows(float[] rows, int k) {
    Points queries = Points.of(rows, data.dim);
    int count = queries.size();
    if (count == 0) {
      return new long[0];
    }
    // Threads share out the queries where there are enough, and otherwise the points as well.
    int threads = workers.threads();
    int segments =
        Sizes.clamp(
            threads / Sizes.ceilDiv(count, LEAST_BLOCK),
            1,
            (int) (data.count / Math.max(4096, 64L * k)));
    int blocks =
        Sizes.roundUp(
            Sizes.ceilDiv(count, Sizes.clamp(BLOCK_FLOATS / data.dim, 2 * LEAST_BLOCK, 256)),
            threads / segments);
    int block = Sizes.roundUp(Sizes.ceilDiv(count, blocks), Tiles.ROWS);

    long[][] lists = new long[segments][count * k];
    List<Part> parts = new ArrayList<>();
    for (int segment = 0; segment < segments; segment++) {
      int firstPoint = boundary(segment, segments);
      int endPoint = boundary(segment + 1, segments);
      for (long first = 0; first < count; first += block) {
        parts.add(
            new Part(
                queries,
                (int) first,
                (int) Math.min(block, count - first),
                firstPoint,
                endPoint,
                k,
                lists[segment]));
      }
    }
    method.search(parts);
    for (int segment = 1; segment < segments; segment++) {
      for (int list = 0; list < count * k; list += k) {
        SortedLists.mergeInto(lists[0], list, k, lists[segment], list, k);
      }
    }
    return lists[0];
  }

  private int boundary(int segment, int segments) {
    return Math.min(data.count, (int) ((long) data.panelCount() * segment / segments) * data.width);
  }
}
