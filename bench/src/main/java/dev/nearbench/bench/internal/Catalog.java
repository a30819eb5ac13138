package dev.nearbench.bench.internal;

import dev.nearbench.bench.internal.dynamic.DynamicFamily;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.peaks.PeaksFamily;
import dev.nearbench.bench.internal.primitives.PrimitiveFamily;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.range.WindowFamily;
import dev.nearbench.bench.internal.sort.SortFamily;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.conformance.primitives.Primitive;
import dev.nearbench.reports.internal.model.Cell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every algorithm that the harness can run. */
public final class Catalog {
  private static final List<Family> FAMILIES =
      Stream.<Family>concat(
              Stream.of(
                  new KnnFamily(),
                  new RadiusFamily(),
                  new WindowFamily(),
                  new PeaksFamily(),
                  new SortFamily(),
                  new DynamicFamily()),
              Stream.of(Primitive.values()).map(PrimitiveFamily::new))
          .toList();

  private Catalog() {}

  public static List<Algorithm> algorithms() {
    return FAMILIES.stream().flatMap(family -> family.algorithms().stream()).toList();
  }

  /** Returns the algorithm of a name, or says which names there are. */
  public static Algorithm algorithm(String name) {
    return algorithms().stream()
        .filter(algorithm -> algorithm.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Spelling.unknown(
                    "algorithm", name, algorithms().stream().map(Algorithm::name).toList()));
  }

  /** Returns why a cell's sizes do not suit each other or its algorithm. */
  public static Optional<String> obstacle(Cell cell) {
    String name = cell.method().algorithm();
    int dim = cell.problem().dim();
    return familyOf(name)
        .obstacle(cell.problem())
        .or(() -> dim == 0 ? Optional.empty() : algorithm(name).dimensions().obstacle(dim));
  }

  /** Returns the family of the algorithm of a name. */
  public static Family familyOf(String name) {
    Algorithm algorithm = algorithm(name);
    return FAMILIES.stream()
        .filter(family -> family.algorithms().contains(algorithm))
        .findFirst()
        .orElseThrow();
  }
}
