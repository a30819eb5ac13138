package dev.nearbench.internal.ivf;

import dev.nearbench.Backend;
import dev.nearbench.IvfIndex;
import dev.nearbench.IvfOptions;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.metric.Score;
import dev.nearbench.internal.text.Quantities;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Approximate search in an inverted file. See {@code docs/ivf.md}. */
public final class IvfType implements IndexType {
  public static final IvfType INSTANCE = new IvfType();

  private static final Parameter LISTS =
      Parameter.automatic(
          "lists",
          Parameter.Role.METHOD,
          "the clusters that the points are kept in; auto is twice the root of n",
          value -> Integer.toString(Quantities.count("lists", value)));
  private static final Parameter PROBES =
      Parameter.automatic(
          "probes",
          Parameter.Role.SEARCH,
          "the lists that a query searches; auto aims at a recall of 0.95",
          value -> Integer.toString(Quantities.count("probes", value)));

  /** Restores a saved index without training it. Every backend implements this. */
  public interface Opener {
    IvfIndex ivf(Points data, Metric metric, IvfLayout layout);
  }

  private IvfType() {}

  /** The file holds the centres and lists themselves, so it needs no parameter. */
  public static IndexRecipe recipe() {
    return new IndexRecipe(INSTANCE.name(), Map.of());
  }

  @Override
  public String name() {
    return "ivf";
  }

  @Override
  public String summary() {
    return "kNN in the lists of the nearest k-means centres";
  }

  @Override
  public boolean exact() {
    return false;
  }

  @Override
  public boolean serves(Metric metric) {
    return Score.of(metric) == Score.L2 || Score.of(metric) == Score.INNER_PRODUCT;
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
    return List.of(LISTS);
  }

  @Override
  public List<Parameter> searchParameters() {
    return List.of(PROBES);
  }

  @Override
  public Optional<Parameter> effort() {
    return Optional.of(PROBES);
  }

  @Override
  public boolean calibratesItself() {
    return true;
  }

  @Override
  public double scoresPerPoint(int size, int queries, Map<String, String> params) {
    return options(params).lists(size);
  }

  @Override
  public KnnIndex build(Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.ivf(data, metric, options(params));
  }

  /** Estimates the pairs of points that a build with the default lists scores. */
  public static double pairsToBuild(int size) {
    double lists = IvfOptions.defaults().lists(size);
    return lists
        * (size + (IvfBuilder.ITERATIONS + 1) * Math.min(size, IvfBuilder.SAMPLE_PER_LIST * lists));
  }

  @Override
  public int effortOf(KnnIndex index, int k) {
    return ((IvfIndex) index).probes(k);
  }

  @Override
  public KnnIndex withSearchParameters(KnnIndex index, Map<String, String> params) {
    return PROBES
        .givenIn(params)
        .map(Integer::parseInt)
        .<KnnIndex>map(((IvfIndex) index)::withProbes)
        .orElse(index);
  }

  @Override
  public KnnIndex open(Backend backend, IndexFile file) {
    return ((Opener) backend).ivf(file.points(), file.metric(), IvfLayout.from(file));
  }

  private static IvfOptions options(Map<String, String> params) {
    return LISTS
        .givenIn(params)
        .map(Integer::parseInt)
        .map(IvfOptions.defaults()::withLists)
        .orElse(IvfOptions.defaults());
  }
}
