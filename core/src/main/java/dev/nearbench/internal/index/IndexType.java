package dev.nearbench.internal.index;

import dev.nearbench.Backend;
import dev.nearbench.Hybrid;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.metric.Score;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The description of one kind of index: all that the harness, the commands, index files and the
 * conformance suite know of it. Parameters are passed as a map from their names to their canonical
 * values, in which an absent one has its default.
 */
public interface IndexType {
  /** Returns the name that {@code --algorithm} takes and index files record. */
  String name();

  /** Returns one line on how it finds neighbours. */
  String summary();

  /** Returns whether a missed neighbour is a wrong answer. Otherwise recall is measured. */
  boolean exact();

  default Dimensions dimensions() {
    return Dimensions.ANY;
  }

  default boolean serves(Metric metric) {
    return Score.of(metric).isDistance();
  }

  /** Returns the parameters that are fixed once the index is built. */
  default List<Parameter> buildParameters() {
    return List.of();
  }

  /** Returns the parameters that may differ between searches of one index. */
  default List<Parameter> searchParameters() {
    return List.of();
  }

  /** Returns the search parameter, a whole number, whose rise trades time for recall. */
  default Optional<Parameter> effort() {
    return Optional.empty();
  }

  /** Returns the highest effort at which it still searches by its own method. */
  default int maxEffort() {
    return Integer.MAX_VALUE;
  }

  /** Returns whether its effort, when none is given, is calibrated to a recall of 0.95. */
  default boolean calibratesItself() {
    return false;
  }

  /** Returns whether it marks named phases, which the harness then times as well. */
  boolean marksPhases();

  /** Returns the scores computed for each data point, to build and to search once. */
  default double scoresPerPoint(int size, int queries, Map<String, String> params) {
    return 0;
  }

  /** Returns whether it filters by a matrix product, on tensor cores where there are any. */
  default boolean usesProductFilter() {
    return false;
  }

  /** Builds the index through the public API, by the build parameters. */
  KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params);

  /**
   * Returns the effort of an index's search for k neighbours, or 0 if it has none. An index that
   * calibrates itself does so now, and not in its first search.
   */
  default int effortOf(KnnIndex index, int k) {
    return 0;
  }

  /** Returns the view of a built index that searches as the search parameters say. */
  default KnnIndex withSearchParameters(KnnIndex index, Map<String, String> params) {
    return index;
  }

  /** Restores a saved index. Building is deterministic, so by default it builds the index again. */
  default KnnIndex open(Backend backend, IndexFile file) {
    return build(backend, file.points(), file.metric(), file.recipe().parameters());
  }

  /** Returns what a user should be told of an approximate search for k neighbours. */
  default Optional<String> accuracyNote(KnnIndex index, int k) {
    return Optional.empty();
  }

  /** Returns its form for radius search, if it has one. */
  default Optional<RadiusSearch> radiusSearch() {
    return Optional.empty();
  }

  /** Returns its construction on several backends at once, if it has one. */
  default Optional<HybridBuild> hybridBuild() {
    return Optional.empty();
  }

  /** Builds an index through the public API. */
  @FunctionalInterface
  interface Builder<I> {
    I build(Backend backend, Points data, Metric metric, Map<String, String> params);
  }

  /** Radius search with an index. The harness names it after the index, with "-radius" added. */
  record RadiusSearch(
      String summary,
      List<Parameter> buildParameters,
      boolean marksPhases,
      Builder<RadiusIndex> builder) {}

  /** Construction that is shared among backends. */
  @FunctionalInterface
  interface HybridBuild {
    /** Returns a builder whose {@code team} reads {@code onHeap}, a heap copy of the data. */
    Builder<KnnIndex> on(Hybrid team, Points onHeap);
  }
}
