package dev.nearbench.gpu.internal.spatial;

import static dev.nearbench.internal.Sizes.ceilDiv;
import static dev.nearbench.internal.Sizes.clamp;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.DeviceSearch;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.range.Matcher;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.Score;
import java.util.ArrayList;
import java.util.List;

/**
 * A low-dimensional index, as the kernels that include {@code spatial/walk.h} take it.
 *
 * @param size the points or boxes in it
 * @param arguments its {@code INDEX_PARAMETERS}
 */
public record DeviceIndex(
    WalkPrograms programs, int size, List<Object> arguments, PacketPolicy packets) {
  /** Enough groups to keep a compute unit busy to the end, since packets differ in cost. */
  private static final int GROUPS_PER_UNIT = 128;

  private static final int MAX_PACKETS_PER_GROUP = 16;

  /**
   * In a dense core every packet takes ten times as long, and a long run of them would end last.
   */
  private static final int MAX_UNEVEN_PACKETS_PER_GROUP = 4;

  /** A walk's threads diverge, so a row takes about this many times as long as in a tile. */
  private static final int WALK_COST = 4;

  /**
   * A packet widens its guess at the k-th score by this share, over the dimension, to hold about
   * half as many points again.
   */
  private static final float EVEN_WIDENING = 0.8f;

  /** Where the density varies, a guess that is too tight is common, and costs a further descent. */
  private static final float UNEVEN_WIDENING = 6;

  /** Makes an index that has no packet traversal. */
  public DeviceIndex(WalkPrograms programs, int size, List<Object> arguments) {
    this(programs, size, arguments, PacketPolicy.NEVER);
  }

  /** Queues a kernel with a thread for each query, which may visit every row. */
  void launch(Gpu gpu, Program program, String kernel, Batch batch, Object... more) {
    launch(gpu, program, kernel, program.threads(), size, batch, more);
  }

  /**
   * Queues a kernel whose parameters are the first group of a slice, the index, the queries, their
   * order, and then some more.
   *
   * @param perGroup the queries that a group takes
   * @param visitedRows an estimate of the rows that a query visits
   */
  private void launch(
      Gpu gpu,
      Program program,
      String kernel,
      int perGroup,
      long visitedRows,
      Batch batch,
      Object... more) {
    List<Object> all = new ArrayList<>(List.of(0));
    all.addAll(arguments);
    all.addAll(
        List.of(batch.queries().buffer(), dim(), batch.metric().p(), batch.order(), batch.count()));
    all.addAll(List.of(more));
    gpu.inSlices(
        program,
        ceilDiv(batch.count(), perGroup),
        WALK_COST * Score.of(batch.metric()).operations(dim()) * visitedRows * perGroup,
        (firstGroup, groups) -> {
          all.set(0, firstGroup);
          gpu.launch(program, kernel, groups, all.toArray());
        });
  }

  /**
   * Estimates the rows that a kNN query visits. Hard data can make that all of them, which must be
   * assumed under a watchdog. Elsewhere the usual number spares most searches a wait between
   * slices.
   */
  private long visitedRows(Gpu gpu, int k) {
    return gpu.hasWatchdog() ? size : Math.min(size, (4L * k) << dim());
  }

  /** Queues the ordering of {@code count} queries from {@code first} on. */
  Batch batch(Gpu gpu, Buffers scratch, DeviceRows queries, Metric metric, int first, int count) {
    return new Batch(
        queries, metric, Orders.local(gpu, scratch, queries, dim(), first, count), count);
  }

  /**
   * Returns kNN by the kernel that suits k and the number of queries.
   *
   * @param queryOrder orders the queries of packets when a space-filling curve cannot
   */
  public DeviceSearch nearest(Gpu gpu, Metric metric, Orders.TreeOrder queryOrder) {
    return (queries, k, lists) -> {
      try (Buffers scratch = new Buffers(gpu)) {
        Score score = Score.of(metric);
        long visited = visitedRows(gpu, k);
        if (packets.suit(queries.count(), k)) {
          Orders.PacketOrder order = Orders.forPackets(gpu, scratch, queries, queryOrder);
          Program program = programs.packets(score, k);
          int packetsPerGroup =
              clamp(
                  queries.count() / program.threads() / GROUPS_PER_UNIT / gpu.info().computeUnits(),
                  2,
                  order.uneven() ? MAX_UNEVEN_PACKETS_PER_GROUP : MAX_PACKETS_PER_GROUP);
          launch(
              gpu,
              program,
              "find_nearest",
              packetsPerGroup * program.threads(),
              visited,
              new Batch(queries, metric, order.order(), queries.count()),
              k,
              lists,
              packetsPerGroup,
              1 + (order.uneven() ? UNEVEN_WIDENING : EVEN_WIDENING) / dim());
          return;
        }
        Batch batch = batch(gpu, scratch, queries, metric, 0, queries.count());
        if (k > WalkPrograms.MAX_PER_THREAD_K) {
          launch(gpu, programs.shared(score), "find_nearest", 1, visited, batch, k, lists);
        } else {
          Program program = programs.single(score, k);
          launch(gpu, program, "find_nearest", program.threads(), visited, batch, k, lists);
        }
      }
    };
  }

  /** Returns range queries by one walk to count and another to list. */
  public Matcher.Method ranges(Gpu gpu) {
    return (scratch, queries, regions) -> {
      Buffer limit = scratch.bytes(Long.BYTES);
      gpu.upload(new long[] {regions.limit()}, 0, 1, limit);
      return new WalkMatcher(
          gpu,
          this,
          programs.range(Score.of(regions.metric()), regions.windows()),
          batch(gpu, scratch, queries, regions.metric(), 0, queries.count()),
          limit,
          0);
    };
  }

  private int dim() {
    return programs.layout().dim();
  }

  /** The {@code count} queries that an order names. */
  record Batch(DeviceRows queries, Metric metric, Buffer order, int count) {}

  /**
   * Decides which searches use packet traversal; see {@code spatial/nearest_packets.cl}. The
   * queries must be dense among the points, or a packet's members would share few nodes.
   */
  public record PacketPolicy(int minQueries, int minK) {
    static final PacketPolicy NEVER = new PacketPolicy(Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Fewer queries are not put in order. */
    private static final int MIN_QUERIES = Orders.MIN_SORTED;

    /**
     * A single query's walk is cheap in a k-d tree, the more so in the plane and for few
     * neighbours.
     */
    public static PacketPolicy inKdTree(int points, int dim) {
      return new PacketPolicy(Math.max(MIN_QUERIES, points / 3), dim <= 2 ? 17 : 5);
    }

    /** A packet tests a node's children with a thread for each. */
    public static PacketPolicy inRTree(int points, int capacity) {
      return capacity > Program.WARP
          ? NEVER
          : new PacketPolicy(Math.max(MIN_QUERIES, points / 32), 1);
    }

    boolean suit(int queries, int k) {
      return queries >= minQueries && k >= minK && k <= WalkPrograms.MAX_PACKET_K;
    }
  }

  /**
   * Finds the keys below each query's limit.
   *
   * @param limitStep 1 if each query has a limit of its own, and 0 if they share the first
   */
  record WalkMatcher(
      Gpu gpu, DeviceIndex index, Program program, Batch all, Buffer limits, int limitStep)
      implements Matcher {
    @Override
    public void count(Buffer counts) {
      index.launch(gpu, program, "count_matches", all, limits, limitStep, counts);
    }

    @Override
    public void list(int first, int count, Buffer offsets, Buffer keys) {
      try (Buffers scratch = new Buffers(gpu)) {
        Batch some =
            count == all.count()
                ? all
                : index.batch(gpu, scratch, all.queries(), all.metric(), first, count);
        index.launch(gpu, program, "list_matches", some, limits, limitStep, offsets, first, keys);
      }
    }
  }
}
