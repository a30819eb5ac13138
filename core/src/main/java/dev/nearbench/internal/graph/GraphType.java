package dev.nearbench.internal.graph;

import dev.nearbench.Backend;
import dev.nearbench.GraphIndex;
import dev.nearbench.GraphOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.DefaultEfforts;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Approximate search in a graph of near neighbours. See {@code docs/graph.md}. */
public final class GraphType implements IndexType {
  public static final GraphType INSTANCE = new GraphType();

  /** The section of a file that has the default beams. */
  static final String BEAMS = "beams";

  private static final Parameter DEGREE =
      Parameter.automatic(
          "degree",
          Parameter.Role.METHOD,
          "the edges of each point, from 2 to 128; auto is 32",
          value ->
              Integer.toString(
                  GraphOptions.defaults().withDegree(Quantities.count("degree", value)).degree()));
  private static final Parameter BEAM =
      Parameter.automatic(
          "beam",
          Parameter.Role.SEARCH,
          "the best points that a search keeps; auto aims at a recall of 0.95",
          value -> Integer.toString(Quantities.count("beam", value)));

  /** Restores a saved index without building its graph. Every backend implements this. */
  public interface Opener {
    GraphIndex graph(Points data, Metric metric, List<GraphLayout> layouts, DefaultEfforts beams);
  }

  private GraphType() {}

  /** The file holds the edges themselves, so it needs no parameter. */
  public static IndexRecipe recipe() {
    return new IndexRecipe(INSTANCE.name(), Map.of());
  }

  @Override
  public String name() {
    return "graph";
  }

  @Override
  public String summary() {
    return "kNN by a beam search in a graph of near neighbours, after CAGRA";
  }

  @Override
  public boolean exact() {
    return false;
  }

  @Override
  public boolean serves(Metric metric) {
    return IvfType.INSTANCE.serves(metric);
  }

  @Override
  public boolean marksPhases() {
    return true;
  }

  @Override
  public boolean usesProductFilter() {
    return true;
  }

  @Override
  public List<Parameter> buildParameters() {
    return List.of(DEGREE);
  }

  @Override
  public List<Parameter> searchParameters() {
    return List.of(BEAM);
  }

  @Override
  public Optional<Parameter> effort() {
    return Optional.of(BEAM);
  }

  @Override
  public int maxEffort() {
    return GraphEngine.MAX_BEAM;
  }

  @Override
  public boolean calibratesItself() {
    return true;
  }

  @Override
  public KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.graph(
        data,
        metric,
        DEGREE
            .givenIn(params)
            .map(Integer::parseInt)
            .map(GraphOptions.defaults()::withDegree)
            .orElse(GraphOptions.defaults()));
  }

  @Override
  public int effortOf(KnnIndex index, int k) {
    return ((GraphIndex) index).beam(k);
  }

  @Override
  public KnnIndex withSearchParameters(KnnIndex index, Map<String, String> params) {
    return BEAM.givenIn(params)
        .map(Integer::parseInt)
        .<KnnIndex>map(((GraphIndex) index)::withBeam)
        .orElse(index);
  }

  @Override
  public KnnIndex open(Backend backend, IndexFile file) {
    return ((Opener) backend)
        .graph(
            file.points(),
            file.metric(),
            GraphLayout.from(file),
            DefaultEfforts.from(file.arrays().getOrDefault(BEAMS, new int[0])));
  }
}
