package dev.nearbench.internal.kdtree;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.internal.file.IndexRecipe;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The balanced k-d tree. See {@code docs/kd-tree.md}. */
public final class KdTreeType implements IndexType {
  public static final KdTreeType INSTANCE = new KdTreeType();

  private KdTreeType() {}

  public static IndexRecipe recipe(Variant variant) {
    return new IndexRecipe(
        INSTANCE.name(), Map.of(Parameter.VARIANT.name(), Parameter.word(variant)));
  }

  @Override
  public String name() {
    return "kd-tree";
  }

  @Override
  public String summary() {
    return "kNN in a balanced k-d tree";
  }

  @Override
  public boolean exact() {
    return true;
  }

  @Override
  public boolean marksPhases() {
    return true;
  }

  @Override
  public Dimensions dimensions() {
    return new Dimensions(1, 16);
  }

  @Override
  public List<Parameter> buildParameters() {
    return List.of(Parameter.VARIANT);
  }

  @Override
  public SpatialIndex build(
      Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.kdTree(data, metric, Parameter.VARIANT.in(params, Variant.class));
  }

  @Override
  public Optional<RadiusSearch> radiusSearch() {
    return Optional.of(
        new RadiusSearch(
            "radius search in a balanced k-d tree", buildParameters(), true, this::build));
  }
}
