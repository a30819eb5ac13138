package dev.nearbench.internal.refine;

import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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

  private final Workers workers;
  private final Thread caller = Thread.currentThread();
  private final double[] rows;
  private final double[] queries;
  private final int width;
  private final int dim;
  private final Task task;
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
    Box box = new Box(dim);
    Box reached = new Box(dim);
    double maxSide = 0;
    for (int query : members) {
      box.add(queries, query * width, 0);
      // The margin is far above the rounding of a float64 score in any dimension.
      reached.add(queries, query * width, task.reach(query) * (1 + 0x1p-20));
      maxSide = Math.max(maxSide, task.maxSide(query));
    }
    int[] near =
        IntStream.of(inParent).filter(row -> reached.contains(rows, row * width)).toArray();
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
      workers.forEach(halves(members, box, depth), half -> divide(half, near, depth + 1));
    }
  }

  private List<int[]> halves(int[] members, Box box, int depth) {
    int axis = box.widestAxis();
    double pivot =
        depth < MAX_MIDPOINT_DEPTH
            ? box.centre()[axis]
            : IntStream.of(members)
                .mapToDouble(query -> queries[query * width + axis])
                .sorted()
                .toArray()[members.length / 2];
    int[] lower =
        IntStream.of(members).filter(query -> queries[query * width + axis] < pivot).toArray();
    if (lower.length == 0 || lower.length == members.length) {
      return List.of(
          Arrays.copyOf(members, members.length / 2),
          Arrays.copyOfRange(members, members.length / 2, members.length));
    }
    return List.of(
        lower,
        IntStream.of(members).filter(query -> queries[query * width + axis] >= pivot).toArray());
  }

  /** A box that grows to hold balls, with its sides rounded outward. */
  private static final class Box {
    private final double[] low;
    private final double[] high;

    Box(int dim) {
      low = new double[dim];
      high = new double[dim];
      Arrays.fill(low, Double.POSITIVE_INFINITY);
      Arrays.fill(high, Double.NEGATIVE_INFINITY);
    }

    void add(double[] values, int at, double radius) {
      for (int axis = 0; axis < low.length; axis++) {
        low[axis] = Math.min(low[axis], Math.nextDown(values[at + axis] - radius));
        high[axis] = Math.max(high[axis], Math.nextUp(values[at + axis] + radius));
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
