package dev.nearbench.internal.graph;

import dev.nearbench.Backend;
import dev.nearbench.IvfOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.kmeans.Partitioner;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;
import java.util.stream.IntStream;

/**
 * The kNN graph that a build starts from.
 *
 * @param ids {@code depth} other points for each point, nearest first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record NeighbourLists(int[] ids, int depth) {
  /** Up to this size, an inverted file would hardly be quicker than exact search on a CPU. */
  static final int MAX_EXACT_SIZE = 1 << 14;

  private static final double RECALL = 0.9;

  /** On data with no structure, that recall would take a time that is quadratic in n. */
  private static final int MAX_PROBES = 64;

  private static final int MAX_BATCH_KEYS = 1 << 24;

  /**
   * Searches distinct rows for themselves, in L2 or the inner product. There are more than {@code
   * depth} of them.
   */
  static NeighbourLists of(
      Backend backend, Workers workers, Partitioner rows, Metric metric, int depth, long seed) {
    Points points = new SourcePoints(rows.rows(), RowMetadata.NONE);
    int size = points.size();
    NeighbourLists lists = new NeighbourLists(new int[size * depth], depth);
    try (KnnIndex index =
        size <= MAX_EXACT_SIZE
            ? backend.bruteForce(points, metric)
            : backend.ivf(points, metric, IvfOptions.defaults().withSeed(seed))) {
      workers.phase(
          "neighbours",
          () -> {
            Points sample =
                SourcePoints.select(points, Seeds.sample(seed, 3, size, Math.min(size, 256)));
            int probes = index.calibrate(sample, depth + 1, RECALL).effort().orElse(1);
            SearchOptions options =
                SearchOptions.defaults().withEffort(Math.min(probes, MAX_PROBES));
            for (int first = 0, end; first < size; first = end) {
              end = Math.min(size, first + MAX_BATCH_KEYS / (depth + 1));
              try (Partitioner batch = rows.select(IntStream.range(first, end).toArray())) {
                lists.store(
                    workers,
                    first,
                    index.search(
                        new SourcePoints(batch.rows(), RowMetadata.NONE), depth + 1, options));
              }
            }
          });
    }
    return lists;
  }

  int size() {
    return ids.length / depth;
  }

  int get(int point, int rank) {
    return ids[point * depth + rank];
  }

  /** Returns whether a point is in the list of any of its own neighbours. */
  boolean hasMutualNeighbour(int point) {
    for (int rank = 0; rank < depth; rank++) {
      int neighbour = get(point, rank);
      for (int back = 0; back < depth; back++) {
        if (get(neighbour, back) == point) {
          return true;
        }
      }
    }
    return false;
  }

  /** Copies the neighbours of the points from {@code firstPoint} on, without each point itself. */
  private void store(Workers workers, int firstPoint, Neighbors found) {
    workers.forRanges(
        found.queries(),
        depth,
        (first, end) -> {
          for (int query = first; query < end; query++) {
            int point = firstPoint + query;
            for (int rank = 0, stored = 0; stored < depth; rank++) {
              int id = found.id(query, rank);
              if (id != point) {
                ids[point * depth + stored++] = id;
              }
            }
          }
        });
  }
}
