package dev.nearbench.bench.internal.range;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.PointProblems;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.reports.internal.model.Problem;
import java.util.Optional;

/** The radius of a range problem's queries: as given, or chosen to find about k points. */
final class QueryRadius {

  private static final int SAMPLES = 33;

  static final Parameter RADIUS =
      Parameter.automatic(
          "radius",
          Parameter.Role.PROBLEM,
          "a ball's radius or half a window's side; auto finds about k points",
          value -> Quantities.plain(Quantities.distance("radius", value)));

  private QueryRadius() {}

  /** Returns the problem with its defaults. It has a k only if that sets the radius. */
  static Problem withDefaults(Problem asked, Inputs inputs) {
    boolean auto = RADIUS.givenIn(asked.params()).isEmpty();
    return PointProblems.withDefaults(
        asked, auto ? PointProblems.orDefault(asked.k(), 10) : 0, inputs);
  }

  /** The automatic radius is the median distance of some queries to their k-th neighbour. */
  static float of(Problem problem, Points data, Points queries) {
    Optional<String> radius = RADIUS.givenIn(problem.params());
    if (radius.isPresent()) {
      return Float.parseFloat(radius.get());
    }
    KnnReference reference = new KnnReference(data, queries, Metric.parse(problem.metric()));
    return reference.medianKthDistance(reference.answer(problem.k(), SAMPLES));
  }
}
