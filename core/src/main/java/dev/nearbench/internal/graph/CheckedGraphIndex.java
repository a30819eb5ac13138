package dev.nearbench.internal.graph;

import dev.nearbench.GraphIndex;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.knn.KnnEngine;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.FilterCache;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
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
    return Math.max(k, beam.orElseGet(() -> defaultBeams.of(k, size(), ids -> holdingOut(ids, k))));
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

  /**
   * A point's own edges lead straight to its neighbours, which would flatter the index. So each is
   * hidden from its own search, unless a copy would stand in for it.
   */
  private Calibration holdingOut(int[] ids, int k) {
    int[] nextCopies = search.graph().nextCopies();
    int[] hidden =
        IntStream.of(ids)
            .map(
                id ->
                    nextCopies.length > 0 && nextCopies[id] != GraphLayout.NONE
                        ? GraphLayout.NONE
                        : id)
            .toArray();
    RowSource queries = lifetime.use(() -> search.rows().select(ids));
    return Calibration.ofOwnPoints(
        this,
        ids,
        k,
        options ->
            lifetime.use(
                () ->
                    new ScoredNeighbors(
                        search
                            .hiding(hidden)
                            .withWidth(options.effort().orElseThrow())
                            .search(queries, k + 1),
                        k + 1,
                        search.metric())));
  }

  @Override
  protected Optional<KnnEngine> viewFor(int k, OptionalInt effort) {
    return Optional.of(search.withWidth(effort.orElseGet(() -> beam(k))));
  }

  @Override
  protected Map<String, int[]> savedArrays() {
    GraphLayout layout = new GraphLayout(degree(), edges(), entries(), search.graph().nextCopies());
    Map<String, int[]> arrays = new TreeMap<>(layout.toArrays());
    arrays.put(GraphType.BEAMS, defaultBeams.toArray());
    return arrays;
  }
}
