package dev.nearbench.internal.graph;

import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Chooses where searches start, so that no cluster is missed however far it lies from the others.
 * Each point gets a random label, and then again and again takes the least among its nearest
 * neighbours'. The points that keep their own are spread over the data, and become fewer with each
 * round, but a cluster that no such edge leaves always holds one.
 */
final class EntryPoints {
  /** A group of more points than this, far from the rest, counts as a cluster. */
  private static final int NEIGHBOURS = 16;

  /** As many as one step of a search offers. */
  private static final int USUAL_COUNT = GraphEngine.MAX_OFFERS;

  private static final int MIN_ROUNDS = 3;
  private static final int MAX_ROUNDS = 32;

  /** A round that leaves this share of the entries shows that they are in separate clusters. */
  private static final double SETTLED = 0.97;

  /** A point whose copies are more than one row in this many is an entry, wherever it lies. */
  private static final int COMMON_SHARE = 512;

  private EntryPoints() {}

  /** {@code copies} has the number of equal rows that each point stands for. */
  static int[] choose(Workers workers, NeighbourLists lists, int[] copies, long seed) {
    int size = lists.size();
    int[] labels = new int[size];
    Arrays.setAll(labels, point -> ownLabel(point, seed));
    int[] roots = {};
    for (int round = 1, before = Integer.MAX_VALUE; round <= MAX_ROUNDS; round++) {
      labels = spread(workers, lists, labels);
      if (round >= MIN_ROUNDS) {
        roots = roots(lists, labels, seed);
        if (roots.length <= USUAL_COUNT || roots.length > SETTLED * before) {
          break;
        }
        before = roots.length;
      }
    }
    roots =
        IntStream.concat(IntStream.of(roots), clustersOfCopies(lists, copies)).distinct().toArray();
    int[] drawn = Seeds.sample(seed, 4, size, Sizes.clamp(USUAL_COUNT - roots.length, 1, size));
    return IntStream.concat(IntStream.of(roots), IntStream.of(drawn))
        .distinct()
        .limit(Math.max(USUAL_COUNT, roots.length))
        .toArray();
  }

  /**
   * Many copies of a point are a cluster that the labels cannot see, since it is a single node. It
   * needs an entry if none of its neighbours leads to it, or if many queries will want it.
   */
  private static IntStream clustersOfCopies(NeighbourLists lists, int[] copies) {
    int common = IntStream.of(copies).sum() / COMMON_SHARE;
    return IntStream.range(0, copies.length)
        .filter(point -> copies[point] > NEIGHBOURS)
        .filter(point -> copies[point] > common || !lists.hasMutualNeighbour(point));
  }

  /** No two points have the same. */
  private static int ownLabel(int point, long seed) {
    int mixed = (point + (int) seed) * 0x9e3779b1;
    return (mixed ^ mixed >>> 15) * 0x85ebca6b;
  }

  private static int[] spread(Workers workers, NeighbourLists lists, int[] labels) {
    int neighbours = Math.min(NEIGHBOURS, lists.depth());
    int[] next = new int[labels.length];
    workers.forRanges(
        labels.length,
        neighbours,
        (first, end) -> {
          for (int point = first; point < end; point++) {
            int least = labels[point];
            for (int rank = 0; rank < neighbours; rank++) {
              least = Math.min(least, labels[lists.get(point, rank)]);
            }
            next[point] = least;
          }
        });
    return next;
  }

  /**
   * Its nearest neighbour must have a point's label too. That leaves out the points which only lead
   * into a cluster.
   */
  private static int[] roots(NeighbourLists lists, int[] labels, long seed) {
    return IntStream.range(0, labels.length)
        .filter(
            point ->
                labels[point] == ownLabel(point, seed)
                    && labels[lists.get(point, 0)] == labels[point])
        .toArray();
  }
}
