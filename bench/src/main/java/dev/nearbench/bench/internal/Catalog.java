package dev.nearbench.bench.internal;

import dev.nearbench.Metric;
import dev.nearbench.bench.internal.dynamic.DynamicFamily;
import dev.nearbench.bench.internal.kmeans.KMeansFamily;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.peaks.PeaksFamily;
import dev.nearbench.bench.internal.primitives.PrimitiveFamily;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.range.WindowFamily;
import dev.nearbench.bench.internal.rival.Plugins;
import dev.nearbench.bench.internal.rival.Rivals;
import dev.nearbench.bench.internal.sort.SortFamily;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.conformance.internal.primitives.Primitive;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every algorithm that the harness can run. */
public final class Catalog {
  private static final List<Family> OWN =
      Stream.<Stream<? extends Family>>of(
              Stream.of(
                  new KnnFamily(),
                  new RadiusFamily(),
                  new WindowFamily(),
                  new PeaksFamily(),
                  new KMeansFamily(),
                  new SortFamily(),
                  new DynamicFamily()),
              Stream.of(Primitive.values()).map(PrimitiveFamily::new),
              Rivals.all().stream())
          .<Family>flatMap(some -> some)
          .toList();

  private static volatile List<Family> families = OWN;
  private static volatile List<Plugins.Plugin> plugins = List.of();

  private Catalog() {}

  /** Sets the files whose plugins this process knows, and returns the names of those. */
  public static List<String> loadPlugins(List<Path> files) throws IOException {
    List<Plugins.Plugin> loaded = Plugins.load(files);
    List<Family> all =
        Stream.concat(OWN.stream(), loaded.stream().map(Plugins.Plugin::family)).toList();
    Set<String> names = new HashSet<>();
    for (Algorithm algorithm :
        all.stream().flatMap(family -> family.algorithms().stream()).toList()) {
      if (!names.add(algorithm.name())) {
        throw new IllegalArgumentException(
            "a plugin is named '" + algorithm.name() + "', as another algorithm is; rename it");
      }
    }
    families = all;
    plugins = loaded;
    return loaded.stream().map(Plugins.Plugin::name).toList();
  }

  /** Returns the files that must be loaded for an algorithm: none, unless it is a plugin. */
  public static List<Path> pluginFilesOf(String name) {
    return plugins.stream()
        .filter(plugin -> plugin.name().equals(name))
        .flatMap(plugin -> plugin.files().stream())
        .toList();
  }

  public static List<Algorithm> algorithms() {
    return families.stream().flatMap(family -> family.algorithms().stream()).toList();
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
  public static Optional<String> unsupportedReason(Cell cell) {
    String name = cell.method().algorithm();
    Problem problem = cell.problem();
    return familyOf(name)
        .unsupportedReason(problem)
        .or(
            () ->
                algorithm(name)
                    .index()
                    .flatMap(
                        type ->
                            IndexCatalog.unsupportedReason(
                                type, problem.dim(), Metric.parse(problem.metric()))));
  }

  /** Returns the family of the algorithm of a name. */
  public static Family familyOf(String name) {
    Algorithm algorithm = algorithm(name);
    return families.stream()
        .filter(family -> family.algorithms().contains(algorithm))
        .findFirst()
        .orElseThrow();
  }
}
