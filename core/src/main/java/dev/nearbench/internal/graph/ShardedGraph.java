package dev.nearbench.internal.graph;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.shards.ShardedKnn;
import dev.nearbench.internal.shards.Shards;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A graph index as separate graphs of consecutive rows, or as replicas on several devices. A query
 * walks each graph with a whole beam.
 *
 * @param layouts the graph of each shard, whose ids count from its first row
 */
record ShardedGraph(Shards<GraphEngine> shards, List<GraphLayout> layouts) implements GraphEngine {
  /** Returns the first id of each of some graphs, and then their total size. */
  static int[] bounds(List<GraphLayout> layouts) {
    int[] bounds = new int[layouts.size() + 1];
    for (int shard = 0; shard < layouts.size(); shard++) {
      bounds[shard + 1] = bounds[shard] + layouts.get(shard).size();
    }
    return bounds;
  }

  @Override
  public KnnEngine searching(int width, int[] hidden) {
    return new ShardedKnn<>(
        shards, visit -> visit.engine().searching(width, hiddenIn(visit, hidden)), false);
  }

  @Override
  public int degree() {
    return layouts.stream().mapToInt(GraphLayout::degree).max().orElseThrow();
  }

  /** A shard of very few distinct points has a lower degree, and repeats its edges. */
  @Override
  public int[] edges() {
    int degree = degree();
    int[] bounds = bounds(layouts);
    int[] edges = new int[Checks.arrayLength(bounds[layouts.size()], degree)];
    for (int shard = 0; shard < layouts.size(); shard++) {
      GraphLayout graph = layouts.get(shard);
      for (int at = 0; at < graph.size() * degree; at++) {
        edges[bounds[shard] * degree + at] =
            bounds[shard]
                + graph.edges()[at / degree * graph.degree() + at % degree % graph.degree()];
      }
    }
    return edges;
  }

  @Override
  public int[] entries() {
    int[] bounds = bounds(layouts);
    return IntStream.range(0, layouts.size())
        .flatMap(shard -> IntStream.of(layouts.get(shard).entries()).map(id -> bounds[shard] + id))
        .toArray();
  }

  @Override
  public int nextCopy(int id) {
    int first = 0;
    for (GraphLayout graph : layouts) {
      if (id - first < graph.size()) {
        int next = graph.nextCopy(id - first);
        return next == GraphLayout.NONE ? next : first + next;
      }
      first += graph.size();
    }
    return GraphLayout.NONE;
  }

  /** An id outside the shard matches no point there. */
  private static int[] hiddenIn(Shards.Visit<GraphEngine> visit, int[] hidden) {
    int start = Math.min(hidden.length, visit.firstQuery() * HIDDEN);
    int end = (int) Math.min(hidden.length, start + visit.queries().size() * HIDDEN);
    return Arrays.stream(hidden, start, end).map(id -> id - visit.first()).toArray();
  }
}
