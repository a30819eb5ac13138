package dev.nearbench.cpu.internal.ivf;

import dev.nearbench.Metric;
import dev.nearbench.cpu.internal.knn.ListScorer;
import dev.nearbench.cpu.internal.points.PointPreparation;
import dev.nearbench.cpu.internal.primitives.CountingSort;
import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.ivf.IvfEngine;
import dev.nearbench.internal.ivf.ListSizes;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Optional;

/**
 * An inverted file on the CPU. A thread takes a block of queries and visits each list once, for all
 * of them that probe it, so that the list is read from memory once. With fewer queries than
 * threads, the threads share out the lists too.
 */
public final class CpuIvf implements IvfEngine {
  /** The probes, or the neighbours, of one block of queries. */
  private static final int MAX_BLOCK_KEYS = 1 << 18;

  /** With fewer coordinates than this to a thread, waking it takes longer than its work. */
  private static final int MIN_SHARE_VALUES = 1 << 18;

  private final Workers workers;
  private final Metric metric;
  private final int dim;
  private final KnnEngine centres;
  private final ListSizes sizes;
  private final int[] ids;
  private final ListScorer points;

  /**
   * Takes prepared rows, the list of each, and an exact index of the centres in the metric's score.
   * {@link IvfEngine.Lists} describes {@code wholeStarts}.
   */
  public CpuIvf(
      Workers workers,
      RowSource rows,
      Metric metric,
      KnnEngine centres,
      int[] lists,
      Optional<int[]> wholeStarts) {
    this.workers = workers;
    this.metric = metric;
    this.centres = centres;
    dim = rows.dim();
    int[] starts = new int[centres.rows().count() + 1];
    ids = CountingSort.order(lists, starts);
    sizes = new ListSizes(starts, wholeStarts.orElse(starts));
    points = new ListScorer(workers, rows.array(), dim, ids, metric);
  }

  @Override
  public KnnEngine probing(int probes) {
    return new KnnEngine() {
      @Override
      public LongPages search(RowSource queries, int k) {
        return LongPages.of(
            searchRows(PointPreparation.of(workers, queries, metric, "queries"), probes, k));
      }

      @Override
      public RowSource rows() {
        return new RowsById();
      }
    };
  }

  @Override
  public int[] lists() {
    return sizes.listsOf(ids);
  }

  private long[] searchRows(float[] queries, int wanted, int k) {
    int count = queries.length / dim;
    long[] keys = new long[count * k];
    int probes = sizes.maxProbes(wanted, k);
    int threads = workers.threads();
    int blocks =
        Sizes.roundUp(Sizes.ceilDiv((long) count * Math.max(probes, k), MAX_BLOCK_KEYS), threads);
    long values = (long) ids.length * dim / sizes.lists() * wanted;
    int shares = Sizes.clamp(values / MIN_SHARE_VALUES, 1, threads / Math.max(1, count));
    Thread caller = Thread.currentThread();
    workers.forSearchBlocks(
        count,
        Math.max(1, Sizes.ceilDiv(count, Math.max(1, blocks))),
        (first, end) -> {
          int[] starts = new int[sizes.lists() + 1];
          int[] pairs = CountingSort.order(probed(queries, first, end - first, wanted, k), starts);
          long[][] parts = new long[shares][];
          workers.forBlocks(
              shares,
              1,
              (share, unused) -> {
                ListScorer.Search search = points.new Search(queries, first, end - first, k);
                for (int list = 0, visited = 0;
                    list < sizes.lists() && !caller.isInterrupted();
                    list++) {
                  int start = starts[list];
                  if (start < starts[list + 1] && visited++ % shares == share) {
                    search.scan(
                        member -> pairs[start + member] / probes,
                        starts[list + 1] - start,
                        sizes.start(list),
                        sizes.start(list + 1));
                  }
                }
                parts[share] = search.finish();
              });
          for (int share = 1; share < shares; share++) {
            for (int start = 0; start < parts[0].length; start += k) {
              TopK.merge(parts[0], start, k, parts[share], start, k);
            }
          }
          System.arraycopy(parts[0], 0, keys, first * k, parts[0].length);
        });
    return keys;
  }

  /**
   * Returns {@link ListSizes#maxProbes} lists for each query, with -1 for those that it does not
   * need.
   */
  private int[] probed(float[] queries, int first, int count, int wanted, int k) {
    int probes = sizes.maxProbes(wanted, k);
    int[] lists = new int[count * probes];
    if (wanted == sizes.lists()) {
      Arrays.setAll(lists, pair -> pair % probes);
      return lists;
    }
    LongPages nearest =
        centres.search(HeapRows.copyOf(new HeapRows(queries, dim, true), first, count), probes);
    for (int query = 0; query < count; query++) {
      for (int probe = 0, held = 0; probe < probes; probe++) {
        int list = ScoredId.id(nearest.get(query * probes + probe));
        lists[query * probes + probe] = probe < wanted || held < k ? list : -1;
        held += sizes.wholeSize(list);
      }
    }
    return lists;
  }

  /** The points in the order of their ids. */
  private final class RowsById implements RowSource {
    private int[] positions = {};

    @Override
    public long size() {
      return ids.length;
    }

    @Override
    public int dim() {
      return dim;
    }

    @Override
    public boolean prepared() {
      return true;
    }

    @Override
    public synchronized void read(long first, int count, float[] target, int offset) {
      if (positions.length == 0) {
        positions = new int[ids.length];
        for (int position = 0; position < ids.length; position++) {
          positions[ids[position]] = position;
        }
      }
      for (int row = 0; row < count; row++) {
        points.read(positions[(int) first + row], target, offset + row * dim);
      }
    }
  }
}
