package dev.nearbench.cpu.internal.graph;

import dev.nearbench.cpu.internal.primitives.TopK;
import dev.nearbench.internal.graph.GraphEngine;
import dev.nearbench.internal.graph.GraphLayout;
import dev.nearbench.internal.metric.ScoredId;
import java.util.Arrays;

/** One thread's searches with one width of beam, as {@link GraphEngine} defines them. */
final class BeamWalk {
  private static final long EXPANDED = 1;
  private static final int SPARE = 4;

  private final GraphLayout graph;
  private final RowScorer guide;
  private final RowScorer exact;
  private final int parents;

  /** Ascending keys: a score, then an id, and then one bit for {@link #EXPANDED}. */
  private final long[] beam;

  /** A point's slot holds the last that was offered of those with its hash. */
  private final int[] visited;

  private final int[] ids;
  private final int[] scores;
  private int held;
  private int offers;
  private int firstOpen;
  private int[] hidden = {};

  BeamWalk(GraphLayout graph, int width, RowScorer guide, RowScorer exact) {
    this.graph = graph;
    this.guide = guide;
    this.exact = exact;
    parents = GraphEngine.parents(width, graph.degree());
    beam = new long[width];
    visited = new int[Integer.highestOneBit(4 * (width + 16) * graph.degree())];
    ids = new int[Math.max(width, GraphEngine.MAX_OFFERS) + SPARE];
    scores = new int[ids.length];
  }

  /** Writes the k keys of one query from {@code first} on. */
  void search(float[] queries, int at, int[] hiddenPoints, long[] keys, int first, int k) {
    hidden = hiddenPoints;
    held = 0;
    Arrays.fill(visited, GraphLayout.NONE);
    guide.setQuery(queries, at);
    for (int entry : graph.entries()) {
      offer(entry);
      if (offers == GraphEngine.MAX_OFFERS) {
        takeOffers();
      }
    }
    takeOffers();
    firstOpen = 0;
    while (expand()) {
      takeOffers();
    }
    exact.setQuery(queries, at);
    rescore(keys, first, k);
  }

  /** Offers the targets of a step's parents, and returns whether there were any. */
  private boolean expand() {
    int taken = 0;
    for (; firstOpen < held && taken < parents; firstOpen++) {
      if ((beam[firstOpen] & EXPANDED) == 0) {
        beam[firstOpen] |= EXPANDED;
        taken++;
        int start = idOf(beam[firstOpen]) * graph.degree();
        for (int slot = start; slot < start + graph.degree(); slot++) {
          offer(graph.edges()[slot]);
        }
      }
    }
    return taken > 0;
  }

  private void offer(int id) {
    int slot = ((id * 0x9e3779b1) >>> 12) & (visited.length - 1);
    ids[offers] = id;
    offers += visited[slot] != id ? 1 : 0;
    visited[slot] = id;
  }

  private void takeOffers() {
    guide.score(ids, offers, scores);
    for (int i = 0; i < offers; i++) {
      long key = (long) scores[i] << 32 | (long) ids[i] << 1;
      if ((held < beam.length || key < beam[held - 1]) && !isHidden(ids[i])) {
        insert(key);
      }
    }
    offers = 0;
  }

  private boolean isHidden(int id) {
    for (int point : hidden) {
      if (point == id) {
        return true;
      }
    }
    return false;
  }

  private void insert(long key) {
    int rank = -1 - Arrays.binarySearch(beam, 0, held, key);
    if (rank >= 0 && (rank == held || beam[rank] != (key | EXPANDED))) {
      held = Math.min(held + 1, beam.length);
      System.arraycopy(beam, rank, beam, rank + 1, held - 1 - rank);
      beam[rank] = key;
      firstOpen = Math.min(firstOpen, rank);
    }
  }

  private void rescore(long[] keys, int first, int k) {
    Arrays.fill(keys, first, first + k, ScoredId.NO_KEY);
    for (int rank = 0; rank < held; rank++) {
      ids[rank] = idOf(beam[rank]);
    }
    // Each round goes on with the next copies of the points that it kept.
    for (int count = held, kept; count > 0; count = kept) {
      exact.score(ids, count, scores);
      kept = 0;
      for (int i = 0; i < count; i++) {
        long key = (long) scores[i] << 32 | ids[i];
        if (key < keys[first]) {
          TopK.replaceWorst(keys, first, k, key);
          if (graph.hasCopies() && graph.nextCopies()[ids[i]] != GraphLayout.NONE) {
            ids[kept++] = graph.nextCopies()[ids[i]];
          }
        }
      }
    }
    Arrays.sort(keys, first, first + k);
  }

  private static int idOf(long key) {
    return (int) key >>> 1;
  }
}
