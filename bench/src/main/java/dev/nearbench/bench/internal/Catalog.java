package dev.nearbench.bench.internal;

import dev.nearbench.bench.internal.dynamic.DynamicFamily;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.primitives.PrimitiveFamily;
import dev.nearbench.bench.internal.sort.SortFamily;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.conformance.primitives.Primitive;
import java.util.List;
import java.util.stream.Stream;

/** Every algorithm that the harness can run. */
public final class Catalog {
  private static final List<Family> FAMILIES =
      Stream.<Family>concat(
              Stream.of(new KnnFamily(), new SortFamily(), new DynamicFamily()),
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

  /** Returns the family of the algorithm of a name. */
  public static Family familyOf(String name) {
    Algorithm algorithm = algorithm(name);
    return FAMILIES.stream()
        .filter(family -> family.algorithms().contains(algorithm))
        .findFirst()
        .orElseThrow();
  }
}
