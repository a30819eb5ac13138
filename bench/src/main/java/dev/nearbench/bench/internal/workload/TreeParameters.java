package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.SpatialIndex;
import dev.nearbench.Variant;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.rtree.Tiling;
import java.util.Map;

/** The parameters of the trees, in whichever family they answer. */
public final class TreeParameters {
  public static final Parameter VARIANT =
      Parameter.choice(
          "variant",
          Parameter.Role.METHOD,
          "our design, or the source's steps",
          "tuned",
          "published");

  public static final Parameter CAPACITY =
      Parameter.count(
          "capacity",
          Parameter.Role.METHOD,
          Tiling.DEFAULT_CAPACITY,
          "the entries of a node",
          Tiling::checkCapacity);

  private TreeParameters() {}

  public static SpatialIndex kdTree(
      Backend backend, Map<String, String> params, Points data, Metric metric) {
    return backend.kdTree(data, metric, VARIANT.in(params, Variant.class));
  }

  public static SpatialIndex rTree(
      Backend backend, Map<String, String> params, Points data, Metric metric) {
    return backend.rTree(data, metric, CAPACITY.countIn(params), VARIANT.in(params, Variant.class));
  }
}
