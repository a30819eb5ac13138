package dev.nearbench.cpu.internal.kmeans;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.CountingSort;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Rows in a Java array, partitioned by an index of the centres. */
public final class CpuPartitioner implements Partitioner {
  private final Workers workers;
  private final HeapRows rows;
  private final Metric metric;
  private final Function<RowSource, KnnEngine> indexes;
  private final int[] labels;
  private final float[] scores;
  private int[] order = {};

  /** {@code indexes} builds an exact index of some centres, in L2. */
  public CpuPartitioner(
      Workers workers, RowSource points, Metric metric, Function<RowSource, KnnEngine> indexes) {
    this.workers = workers;
    this.metric = metric;
    this.indexes = indexes;
    rows = new HeapRows(PointPreparation.of(workers, points, metric, "data"), points.dim(), true);
    labels = new int[rows.count()];
    scores = new float[rows.count()];
    Arrays.fill(labels, -1);
  }

  @Override
  public RowSource rows() {
    return rows;
  }

  @Override
  public Partitioner select(int[] ids) {
    return new CpuPartitioner(
        workers, ids.length == rows.count() ? rows : rows.select(ids), metric, indexes);
  }

  @Override
  public Partitioner followedBy(RowSource more) {
    float[] added = PointPreparation.of(workers, more, metric, "data");
    float[] all = Arrays.copyOf(rows.array(), rows.array().length + added.length);
    System.arraycopy(added, 0, all, rows.array().length, added.length);
    return new CpuPartitioner(workers, new HeapRows(all, rows.dim(), true), metric, indexes);
  }

  @Override
  public Partitioner.Partition assign(float[] centres) {
    LongPages keys = indexes.apply(new HeapRows(centres, rows.dim(), true)).search(rows, 1);
    boolean changed = false;
    for (int id = 0; id < labels.length; id++) {
      changed |= labels[id] != ScoredId.id(keys.get(id));
      labels[id] = ScoredId.id(keys.get(id));
      scores[id] = ScoredId.score(keys.get(id));
    }
    int[] starts = new int[centres.length / rows.dim() + 1];
    order = CountingSort.order(labels, starts);
    return new Partitioner.Partition(starts, changed);
  }

  @Override
  public int[] labels() {
    return labels.clone();
  }

  @Override
  public int[] idsAt(int[] positions) {
    return IntStream.of(positions).map(position -> order[position]).toArray();
  }

  @Override
  public float[] sums(int[] bounds, float[] centres) {
    int dim = rows.dim();
    int pieces = bounds.length - 1;
    float[] values = rows.array();
    float[] sums = new float[Math.multiplyExact(pieces, dim + 1)];
    workers.forRanges(
        pieces,
        (long) dim * labels.length / pieces,
        (first, end) -> {
          float[] sum = new float[dim + 1];
          float[] row = new float[dim];
          for (int piece = first; piece < end; piece++) {
            int centreAt = labels[order[bounds[piece]]] * dim;
            float[] centre = Arrays.copyOfRange(centres, centreAt, centreAt + dim);
            Arrays.fill(sum, 0);
            for (int position = bounds[piece]; position < bounds[piece + 1]; position++) {
              // The JIT vectorises a loop only if its arrays have the same index.
              System.arraycopy(values, order[position] * dim, row, 0, dim);
              for (int axis = 0; axis < dim; axis++) {
                sum[axis] += row[axis] - centre[axis];
              }
              sum[dim] = Math.fma(scores[order[position]], SCORE_SCALE, sum[dim]);
            }
            System.arraycopy(sum, 0, sums, piece * (dim + 1), dim + 1);
          }
        });
    return sums;
  }

  @Override
  public void close() {
    // The garbage collector frees the arrays.
  }
}
