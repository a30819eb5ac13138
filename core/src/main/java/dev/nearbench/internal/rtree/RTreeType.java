package dev.nearbench.internal.rtree;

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

/** The R-tree that Sort-Tile-Recursive loads. See {@code docs/r-tree.md}. */
public final class RTreeType implements IndexType {
  public static final RTreeType INSTANCE = new RTreeType();

  public static final Parameter CAPACITY =
      Parameter.count(
          "capacity",
          Parameter.Role.METHOD,
          Tiling.DEFAULT_CAPACITY,
          "the entries of a node",
          Tiling::checkCapacity);

  private RTreeType() {}

  public static IndexRecipe recipe(int capacity, Variant variant) {
    return new IndexRecipe(
        INSTANCE.name(),
        Map.of(
            CAPACITY.name(),
            Integer.toString(capacity),
            Parameter.VARIANT.name(),
            Parameter.word(variant)));
  }

  @Override
  public String name() {
    return "r-tree";
  }

  @Override
  public String summary() {
    return "the kNN join on a Sort-Tile-Recursive R-tree";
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
    return new Dimensions(1, 8);
  }

  @Override
  public List<Parameter> buildParameters() {
    return List.of(Parameter.VARIANT, CAPACITY);
  }

  @Override
  public SpatialIndex build(
      Backend backend, Points data, Metric metric, Map<String, String> params) {
    return backend.rTree(
        data, metric, CAPACITY.countIn(params), Parameter.VARIANT.in(params, Variant.class));
  }

  /** The variants differ only in their kNN join. */
  @Override
  public Optional<RadiusSearch> radiusSearch() {
    return Optional.of(
        new RadiusSearch(
            "radius search in a Sort-Tile-Recursive R-tree",
            List.of(CAPACITY),
            false,
            this::build));
  }
}
