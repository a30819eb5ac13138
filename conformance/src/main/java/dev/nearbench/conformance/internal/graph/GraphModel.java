package dev.nearbench.conformance.internal.graph;

import dev.nearbench.GraphIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Distances;
import dev.nearbench.conformance.internal.support.Expect;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What must hold of a graph index of float32 points, given its edges, in plain collections. */
final class GraphModel {
  private final Points data;
  private final Metric metric;
  private final int degree;
  private final int[] edges;
  private final int[] entries;

  GraphModel(Points data, GraphIndex index) {
    this.data = data;
    metric = index.metric();
    degree = index.degree();
    edges = index.edges();
    entries = index.entries();
  }

  /** Checks that a path from an entry leads to each point, or to one that equals it. */
  void checkReachable() {
    BitSet reached = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(IntStream.of(entries).boxed().toList());
    while (!open.isEmpty()) {
      int point = open.pop();
      if (!reached.get(point)) {
        reached.set(point);
        targets(point).forEach(open::push);
      }
    }
    float[] rows = Distances.prepared(data, metric);
    IntFunction<FloatBuffer> row = id -> FloatBuffer.wrap(rows, id * data.dim(), data.dim());
    Set<FloatBuffer> found =
        reached.stream().mapToObj(row).collect(Collectors.toCollection(TreeSet::new));
    for (int id = 0; id < data.size(); id++) {
      Expect.that(found.contains(row.apply(id)), "a path to point " + id);
    }
  }

  /**
   * Checks searches of distinct points that are walked by their exact scores.
   *
   * @param parents the points that a step expands
   */
  void checkSearch(Points queries, Neighbors found, int width, int parents) {
    Distances pairs = new Distances(data, queries, metric);
    for (int query = 0; query < queries.size(); query++) {
      NavigableSet<Long> beam = new TreeSet<>();
      Set<Long> expanded = new HashSet<>();
      for (int[] offers = entries; offers.length > 0; ) {
        for (int id : offers) {
          beam.add(pairs.order(query, id));
        }
        while (beam.size() > width) {
          beam.pollLast();
        }
        List<Long> step =
            beam.stream().filter(key -> !expanded.contains(key)).limit(parents).toList();
        expanded.addAll(step);
        offers = step.stream().flatMapToInt(key -> targets(key.intValue())).toArray();
      }
      for (int rank = 0; rank < found.k(); rank++) {
        int id = Objects.requireNonNull(beam.pollFirst()).intValue();
        pairs.expectNeighbour(found, query, rank, id);
      }
    }
  }

  private IntStream targets(int point) {
    return Arrays.stream(edges, point * degree, (point + 1) * degree);
  }
}
