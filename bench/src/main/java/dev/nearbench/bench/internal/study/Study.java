package dev.nearbench.bench.internal.study;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.text.Quantities;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.spatial.Dimensions;
import java.util.ArrayList;
import java.util.List;

/**
 * What to measure, and how carefully.
 *
 * @param timeout how long one fork may live
 * @param jmh options for JMH, as on its command line
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Study(
    int format,
    String name,
    String description,
    long seed,
    int forks,
    String timeout,
    String jmh,
    List<Sweep> sweeps) {
  /** The version of the study format that this release reads. */
  public static final int FORMAT = 1;

  public Study {
    if (format > FORMAT) {
      throw new IllegalArgumentException(
          "its format is " + format + "; open it with a later release of nearbench");
    }
    if (forks < 1) {
      throw new IllegalArgumentException("forks is " + forks + "; use 1 or more");
    }
    Quantities.duration("timeout", timeout);
  }

  /** Returns a study with the default settings and no sweeps. */
  public static Study named(String name) {
    return new Study(FORMAT, name, "", 1, 3, "60s", "", List.of());
  }

  public Study withSweeps(List<Sweep> others) {
    return new Study(format, name, description, seed, forks, timeout, jmh, others);
  }

  /** Returns the study at its small sizes, in one short fork. */
  public Study quick() {
    return new Study(
        format,
        name,
        description,
        seed,
        1,
        timeout,
        "-wi 0 -i 3 -r 100ms",
        sweeps.stream()
            .map(sweep -> sweep.quick() == null ? sweep : sweep.overriddenBy(sweep.quick()))
            .toList());
  }

  /** Returns only the named cases, or all if none is named. */
  public Study cases(List<String> labels) {
    List<String> known =
        sweeps.stream().map(Sweep::label).filter(label -> !label.isEmpty()).distinct().toList();
    labels.forEach(label -> Spelling.oneOf("case", label, known));
    return withSweeps(
        sweeps.stream()
            .filter(sweep -> labels.isEmpty() || labels.contains(sweep.label()))
            .toList());
  }

  /**
   * Returns the study with the settings of the flags in each sweep. Named algorithms take over the
   * sweeps of their own family whose dimensions they take, and the other sweeps are dropped.
   */
  public Study overriddenBy(Sweep flags) {
    List<Sweep> kept = new ArrayList<>();
    for (Sweep sweep : sweeps) {
      List<Family> families = sweep.algorithm().stream().map(Catalog::familyOf).toList();
      List<String> chosen =
          flags.algorithm().stream()
              .filter(algorithm -> families.contains(Catalog.familyOf(algorithm)))
              .filter(algorithm -> !flags.dim().isEmpty() || takesDimensions(algorithm, sweep))
              .toList();
      if (flags.algorithm().isEmpty() || !chosen.isEmpty()) {
        kept.add(sweep.overriddenBy(flags.withAlgorithms(chosen)));
      }
    }
    return withSweeps(kept);
  }

  private static boolean takesDimensions(String algorithm, Sweep sweep) {
    Dimensions taken = Catalog.algorithm(algorithm).dimensions();
    return sweep.algorithm().contains(algorithm)
        || Quantities.counts("dim", sweep.dim()).stream()
            .allMatch(dim -> taken.obstacle(dim).isEmpty());
  }
}
