package dev.nearbench.internal.graph;

import dev.nearbench.Metric;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.knn.HeldOutPoints;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.rows.RowSource;
import java.util.List;
import java.util.Optional;

/**
 * A backend's side of a graph index. Every backend gives the same bits, since a search is defined
 * by sets:
 *
 * <ol>
 *   <li>The beam is the best {@code width} of the points that have been offered, by their score and
 *       then their id. That is the score of a {@link Quantizer}'s codes, or without one the exact
 *       score. The entries are offered first.
 *   <li>A step expands the best {@link #parents} points of the beam that have not been expanded, by
 *       offering their targets.
 *   <li>When none is left, the answer is the best k of the beam and their copies, by their exact
 *       scores.
 * </ol>
 *
 * A point that has left the beam can never return. So a table of visited points only saves work,
 * and may forget.
 */
public interface GraphEngine {
  int MAX_BEAM = 1024;

  /** The most points that one step offers. */
  int MAX_OFFERS = GraphLayout.MAX_DEGREE;

  /** The places for the points that are hidden from one query. */
  int HIDDEN = HeldOutPoints.MAX_DISTINCT_TWINS;

  /** Builds graphs on one backend. Rows are prepared and checked. */
  interface Factory {
    /** Returns {@link Copies#hash} of each row. */
    long[] hashes(RowSource rows);

    /**
     * Returns {@code degree} edges for each point.
     *
     * <ol>
     *   <li>Its forward edges are those of its list with the fewest detours, the nearer first among
     *       equals. A detour is a route of two edges to the same target, each of which has a lower
     *       rank in its own list.
     *   <li>It keeps the better half of them, rounded up. Then it takes the reverses of the forward
     *       edges that lead to it, in the order of their slots and then their sources, and then
     *       more of its own. It skips a target that it has.
     * </ol>
     *
     * @param lists {@code depth} distinct neighbours for each point, nearest first
     */
    int[] chooseEdges(int[] lists, int depth, int degree);

    GraphEngine of(
        RowSource rows, Metric metric, GraphLayout layout, Optional<Quantizer> quantizer);
  }

  /**
   * Returns how many points a step expands: 1, 2 or 4. More fill a GPU's threads, but would waste
   * the work of a narrow beam.
   */
  static int parents(int width, int degree) {
    return Integer.highestOneBit(Sizes.clamp(Math.min(width / 8, MAX_OFFERS / degree), 1, 4));
  }

  /**
   * Returns a view as a kNN engine, for k up to the width. Releasing any view frees the index.
   *
   * @param width up to {@link #MAX_BEAM}
   * @param hidden empty, or for each query of one search {@link #HIDDEN} points that are never
   *     offered to it, of which any may be {@link GraphLayout#NONE}
   */
  KnnEngine searching(int width, int[] hidden);

  int degree();

  /** Returns the edges of the {@link GraphLayout}, in a new array. A device must download them. */
  int[] edges();

  /** Returns its entries, for reading only. */
  int[] entries();

  /** Returns the next higher id of a point that equals this one, or {@link GraphLayout#NONE}. */
  int nextCopy(int id);

  /** Returns the graph of each of the index's shards, for a file. */
  List<GraphLayout> layouts();
}
