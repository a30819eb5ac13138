package dev.nearbench.internal.graph;

import dev.nearbench.GraphIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.knn.HeldOutPoints;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.FilterCache;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A graph index, with the contracts that are the same on every backend. */
final class CheckedGraphIndex extends CheckedKnnIndex implements GraphIndex {
  private final FilterCache searchers;
  private final BeamSearch search;
  private final DefaultEfforts defaultBeams;
  private final OptionalInt beam;

  CheckedGraphIndex(
      CheckedIndex index,
      FilterCache searchers,
      BeamSearch search,
      DefaultEfforts defaultBeams,
      OptionalInt beam) {
    super(index, GraphType.recipe(), searchers, search);
    this.searchers = searchers;
    this.search = search;
    this.defaultBeams = defaultBeams;
    this.beam = beam;
  }

  @Override
  public int degree() {
    return lifetime.use(search.graph()::degree);
  }

  @Override
  public int beam(int k) {
    checkK(k);
    return Math.max(
        k,
        beam.orElseGet(() -> defaultBeams.of(k, () -> holdOut(k), sample -> measure(sample, k))));
  }

  @Override
  public GraphIndex withBeam(int width) {
    if (width < 1) {
      throw new IllegalArgumentException("beam is " + width + "; use 1 or more");
    }
    return new CheckedGraphIndex(this, searchers, search, defaultBeams, OptionalInt.of(width));
  }

  @Override
  public int[] edges() {
    return lifetime.use(search.graph()::edges);
  }

  @Override
  public int[] entries() {
    return lifetime.use(search.graph()::entries).clone();
  }

  private HeldOutPoints holdOut(int k) {
    return lifetime.use(
        () ->
            HeldOutPoints.of(
                search.rows(),
                search.metric(),
                k,
                (rows, depth) -> find(search.withWidth(Integer.MAX_VALUE), rows, depth)));
  }

  /**
   * The edges of a point and of its twins lead straight to its neighbours, so they are hidden from
   * its search. Brute force, which serves the widest beams, hides nothing and must find more.
   */
  private Calibration measure(HeldOutPoints sample, int k) {
    BeamSearch hiding = search.hiding(hiddenNodes(sample.twins()));
    return Calibration.ofHeldOut(
        this,
        sample,
        k,
        options -> {
          int width = options.effort().orElseThrow();
          return find(
              hiding.withWidth(width),
              sample.queries(),
              Math.max(width, k) <= GraphEngine.MAX_BEAM ? k : k + sample.maxTwins());
        });
  }

  /** Of equal points only the first is a node, so the others need no place. */
  private int[] hiddenNodes(int[][] twins) {
    int[] hidden = new int[twins.length * GraphEngine.HIDDEN];
    Arrays.fill(hidden, GraphLayout.NONE);
    for (int query = 0; query < twins.length; query++) {
      Set<Integer> copies =
          IntStream.of(twins[query]).mapToObj(search.graph()::nextCopy).collect(Collectors.toSet());
      int[] nodes = IntStream.of(twins[query]).filter(id -> !copies.contains(id)).toArray();
      System.arraycopy(
          nodes, 0, hidden, query * GraphEngine.HIDDEN, Math.min(nodes.length, GraphEngine.HIDDEN));
    }
    return hidden;
  }

  private Neighbors find(BeamSearch view, RowSource queries, int k) {
    return lifetime.use(() -> new ScoredNeighbors(view.search(queries, k), k, view.metric()));
  }

  @Override
  protected Optional<KnnEngine> viewFor(int k, OptionalInt effort) {
    return Optional.of(search.withWidth(effort.orElseGet(() -> beam(k))));
  }

  @Override
  protected Map<String, int[]> savedArrays() {
    Map<String, int[]> arrays = GraphLayout.toArrays(search.graph().layouts());
    arrays.put(GraphType.BEAMS, defaultBeams.toArray());
    return arrays;
  }
}
