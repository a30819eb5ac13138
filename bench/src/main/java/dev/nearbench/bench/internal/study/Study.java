package dev.nearbench.bench.internal.study;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.reports.internal.model.Claim;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to measure, and how carefully.
 *
 * @param source the full citation of the work whose claims it tests
 * @param ours a note on which settings were chosen here, rather than taken from the published
 *     source
 * @param timeout how long one fork may live
 * @param jmh options for JMH, as on its command line
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Study(
    int format,
    String name,
    String description,
    String source,
    String ours,
    long seed,
    int forks,
    String timeout,
    String jmh,
    List<Sweep> sweeps,
    List<Claim> claims) {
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
    return new Study(FORMAT, name, "", "", "", 1, 3, "90s", "", List.of(), List.of());
  }

  public Study withSweeps(List<Sweep> others) {
    return new Study(
        format, name, description, source, ours, seed, forks, timeout, jmh, others, claims);
  }

  Study withClaims(List<Claim> others) {
    return new Study(
        format, name, description, source, ours, seed, forks, timeout, jmh, sweeps, others);
  }

  /** Returns the study at its small sizes, in one short fork. */
  public Study quick() {
    return new Study(
        format,
        name,
        description,
        source,
        ours,
        seed,
        1,
        timeout,
        "-wi 0 -i 3 -r 100ms",
        sweeps.stream()
            .map(sweep -> sweep.quick() == null ? sweep : sweep.overriddenBy(sweep.quick()))
            .toList(),
        claims);
  }

  /** Returns the names of its cases. */
  public List<String> labels() {
    return sweeps.stream().map(Sweep::label).filter(label -> !label.isEmpty()).distinct().toList();
  }

  /** Returns only the named cases. */
  public Study cases(List<String> labels) {
    return withSweeps(sweeps.stream().filter(sweep -> labels.contains(sweep.label())).toList());
  }

  /**
   * Returns the study with the settings of the flags in each sweep. Named algorithms take over the
   * sweeps of their own family whose dimensions they take, and the other sweeps are dropped.
   */
  public Study overriddenBy(Sweep flags) {
    List<Sweep> kept = new ArrayList<>();
    for (Sweep sweep : sweeps) {

      List<String> chosen =
          flags.algorithm().stream()
              .filter(algorithm -> suits(algorithm, sweep))
              .filter(algorithm -> !flags.dim().isEmpty() || takesDimensions(algorithm, sweep))
              .toList();
      if (flags.algorithm().isEmpty() || !chosen.isEmpty()) {
        kept.add(
            sweep.overriddenBy(flags.withAlgorithms(chosen)).withBackends(backends(sweep, flags)));
      }
    }
    return withSweeps(kept);
  }

  /** Returns the study with plugins in each sweep of their kind, unless it names them itself. */
  public Study withPlugins(List<String> plugins) {
    List<String> unnamed =
        plugins.stream()
            .filter(name -> sweeps.stream().noneMatch(sweep -> sweep.algorithm().contains(name)))
            .toList();
    List<Sweep> all = new ArrayList<>();
    for (Sweep sweep : sweeps) {
      List<String> added = unnamed.stream().filter(name -> suits(name, sweep)).toList();
      all.add(
          sweep.withAlgorithms(Stream.concat(sweep.algorithm().stream(), added.stream()).toList()));
      List<String> serial = added.stream().filter(name -> needsSerialBackend(name, sweep)).toList();
      if (!serial.isEmpty()) {
        all.add(sweep.withAlgorithms(serial).withBackends(List.of("cpu-serial")));
      }
    }
    return withSweeps(all);
  }

  /** A plugin that has only one thread still takes part in a sweep of all the cores. */
  private static boolean needsSerialBackend(String plugin, Sweep sweep) {
    return sweep.backend().contains("cpu-parallel")
        && Catalog.algorithm(plugin).onlyOn().equals(List.of("cpu-serial"));
  }

  /** A sweep that names its backends keeps to those kinds, unless the flag has none of them. */
  private static List<String> backends(Sweep sweep, Sweep flags) {
    List<String> kinds =
        sweep
            .backendsAmong(sweep.backend().isEmpty() ? List.of() : List.of("cuda", "opencl"))
            .stream()
            .map(name -> BackendName.parse(name).family())
            .toList();
    List<String> shared =
        flags.backend().stream()
            .filter(name -> kinds.contains(BackendName.parse(name).family()))
            .toList();
    return flags.backend().isEmpty()
        ? sweep.backend()
        : shared.isEmpty() ? flags.backend() : shared;
  }

  private static boolean suits(String algorithm, Sweep sweep) {
    String kind = Catalog.familyOf(algorithm).kind();
    return sweep.algorithm().stream()
        .anyMatch(other -> Catalog.familyOf(other).kind().equals(kind));
  }

  private static boolean takesDimensions(String algorithm, Sweep sweep) {
    Dimensions taken = Catalog.algorithm(algorithm).dimensions();
    return sweep.algorithm().contains(algorithm)
        || Quantities.counts("dim", sweep.dim()).stream().allMatch(taken::contains);
  }
}
