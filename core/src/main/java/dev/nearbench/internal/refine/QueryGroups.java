package dev.nearbench.internal.refine;

import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Divides the queries that one rounding cannot serve into compact groups, each with the rows that
 * its queries can reach. A large group in a small box is left to the caller, to search with an
 * engine about the box's centre. Small groups are scanned in float64.
 *
 * <p>A group is halved along its widest axis until it is one or the other, so in few dimensions
 * this takes about n log n steps, and at worst the time of scanning all pairs.
 */
public final class QueryGroups {
  private static final int MAX_SCANNED_QUERIES = 16;

  /** Below these, building an engine takes longer than scanning. */
  private static final int MIN_ENGINE_QUERIES = 512;

  private static final int MIN_ENGINE_ROWS = 256;

  /** Halving a box separates sites at once, but could go on for very long on skewed data. */
  private static final int MAX_MIDPOINT_DEPTH = 24;

  private static final int FILTER_BLOCK = 1 << 15;

  private final Workers workers;
  private final Thread caller = Thread.currentThread();
  private final double[] rows;
  private final double[] queries;
  private final int width;
  private final int dim;
  private final Task task;
  private final double[] reaches;
  private final double[] maxSides;
  private final Queue<Group> forEngines = new ConcurrentLinkedQueue<>();

  /** What is wanted for each query. Its methods are called from several threads. */
  public interface Task {
    /** Returns how far, on any of the engine's axes, a row that matters can be from a query. */
    double reach(int query);

    /**
     * Returns the longest side of a box in which an engine would be precise enough for a query, or
     * 0.
     */
    double maxSide(int query);

    /** Answers a query in float64 from ascending rows, which include all that it can reach. */
    void scan(int query, int[] rows);
  }

  /**
   * Queries and the rows that they can reach, both ascending.
   *
   * @param side the longest side of the box that holds them
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Group(int[] queries, int[] rows, double[] centre, double side) {}

  private QueryGroups(
      Workers workers, Float64Metric metric, double[] rows, double[] queries, Task task) {
    this.workers = workers;
    this.rows = rows;
    this.queries = queries;
    this.task = task;
    width = metric.width();
    dim = metric.engineDim();
    reaches = new double[queries.length / width];
    maxSides = new double[reaches.length];
  }

  /**
   * Scans some of the chosen queries, and returns the others in groups. Rows and queries are
   * prepared.
   */
  public static List<Group> divide(
      Workers workers,
      Float64Metric metric,
      double[] rows,
      double[] queries,
      int[] chosen,
      Task task) {
    QueryGroups groups = new QueryGroups(workers, metric, rows, queries, task);
    workers.forRanges(
        chosen.length,
        metric.width(),
        (first, end) -> {
          for (int i = first; i < end; i++) {
            // The margin is far above the rounding of a float64 score in any dimension.
            groups.reaches[chosen[i]] = task.reach(chosen[i]) * (1 + 0x1p-20);
            groups.maxSides[chosen[i]] = task.maxSide(chosen[i]);
          }
        });
    workers.forSearchBlocks(
        Math.min(1, chosen.length),
        1,
        (first, end) ->
            groups.divide(chosen, IntStream.range(0, rows.length / metric.width()).toArray(), 0));
    return List.copyOf(groups.forEngines);
  }

  private void divide(int[] members, int[] inParent, int depth) {
    if (caller.isInterrupted()) {
      return;
    }
    Box reached = box(members, true);
    double maxSide = 0;
    for (int query : members) {
      maxSide = Math.max(maxSide, maxSides[query]);
    }
    int[] near = filter(inParent, row -> reached.contains(rows, row * width));
    double side = reached.side(reached.widestAxis());
    // The whole of a small input goes to an engine too, so that a backend's own method does the
    // work.
    boolean paysForEngine =
        depth == 0
            ? near.length > 0
            : members.length >= MIN_ENGINE_QUERIES && near.length >= MIN_ENGINE_ROWS;
    if (side < maxSide && paysForEngine) {
      forEngines.add(new Group(members, near, reached.centre(), side));
    } else if (members.length <= MAX_SCANNED_QUERIES || near.length <= MAX_SCANNED_QUERIES) {
      workers.forRanges(
          members.length,
          (near.length + 1L) * dim,
          (first, end) -> {
            for (int i = first; i < end && !caller.isInterrupted(); i++) {
              task.scan(members[i], near);
            }
          });
    } else {
      workers.forEach(halves(members, depth), half -> divide(half, near, depth + 1));
    }
  }

  private List<int[]> halves(int[] members, int depth) {
    Box box = box(members, false);
    int axis = box.widestAxis();
    double pivot =
        depth < MAX_MIDPOINT_DEPTH
            ? box.centre()[axis]
            : IntStream.of(members)
                .mapToDouble(query -> queries[query * width + axis])
                .sorted()
                .toArray()[members.length / 2];
    int[] lower = filter(members, query -> queries[query * width + axis] < pivot);
    if (lower.length == 0 || lower.length == members.length) {
      return List.of(
          Arrays.copyOf(members, members.length / 2),
          Arrays.copyOfRange(members, members.length / 2, members.length));
    }
    return List.of(lower, filter(members, query -> queries[query * width + axis] >= pivot));
  }

  /** Returns the box of some queries, or of all that they reach, with its sides rounded outward. */
  private Box box(int[] members, boolean withReach) {
    Box box = Box.empty(dim);
    workers.forRanges(
        members.length,
        dim,
        (first, end) -> {
          Box part = Box.empty(dim);
          for (int i = first; i < end; i++) {
            part.include(queries, members[i] * width, withReach ? reaches[members[i]] : 0);
          }
          synchronized (box) {
            box.include(part.low, 0, 0);
            box.include(part.high, 0, 0);
          }
        });
    Arrays.setAll(box.low, axis -> Math.nextDown(box.low[axis]));
    Arrays.setAll(box.high, axis -> Math.nextUp(box.high[axis]));
    return box;
  }

  /** Does as a stream's filter, in parallel blocks and with no branch to mispredict. */
  private int[] filter(int[] values, IntPredicate keep) {
    int[] kept = new int[values.length];
    int[] ends = new int[Sizes.ceilDiv(values.length, FILTER_BLOCK)];
    workers.forBlocks(
        values.length,
        FILTER_BLOCK,
        (first, end) -> {
          int next = first;
          for (int i = first; i < end; i++) {
            kept[next] = values[i];
            next += keep.test(values[i]) ? 1 : 0;
          }
          ends[first / FILTER_BLOCK] = next;
        });
    int count = 0;
    for (int block = 0; block < ends.length; block++) {
      int length = ends[block] - block * FILTER_BLOCK;
      System.arraycopy(kept, block * FILTER_BLOCK, kept, count, length);
      count += length;
    }
    return count == values.length ? values : Arrays.copyOf(kept, count);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Box(double[] low, double[] high) {
    static Box empty(int dim) {
      Box box = new Box(new double[dim], new double[dim]);
      Arrays.fill(box.low, Double.POSITIVE_INFINITY);
      Arrays.fill(box.high, Double.NEGATIVE_INFINITY);
      return box;
    }

    /** Grows to hold all within some reach of the row that starts at a place. */
    void include(double[] values, int at, double reach) {
      for (int axis = 0; axis < low.length; axis++) {
        if (values[at + axis] - reach < low[axis]) {
          low[axis] = values[at + axis] - reach;
        }
        if (values[at + axis] + reach > high[axis]) {
          high[axis] = values[at + axis] + reach;
        }
      }
    }

    boolean contains(double[] values, int at) {
      for (int axis = 0; axis < low.length; axis++) {
        if (values[at + axis] < low[axis] || values[at + axis] > high[axis]) {
          return false;
        }
      }
      return true;
    }

    double side(int axis) {
      return high[axis] - low[axis];
    }

    int widestAxis() {
      int widest = 0;
      for (int axis = 1; axis < low.length; axis++) {
        widest = side(axis) > side(widest) ? axis : widest;
      }
      return widest;
    }

    double[] centre() {
      return IntStream.range(0, low.length)
          .mapToDouble(axis -> (low[axis] + high[axis]) / 2)
          .toArray();
    }
  }
}
