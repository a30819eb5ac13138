package dev.nearbench.bench.internal.harness;

import static java.util.stream.Collectors.toSet;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.DeviceInfo;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.meter.Ceilings;
import dev.nearbench.bench.internal.study.Planner;
import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Provenance;
import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A study expanded for this machine: its cells, and the state of each backend that they name. */
public record Plan(Study study, Inputs inputs, List<Cell> cells, List<BackendStatus> backends) {
  private static final List<String> BACKENDS =
      List.of("cuda", "opencl", "cpu-parallel", "cpu-serial");

  /** Plans a study. Sweeps that name no backend get the first device of each usable one. */
  public static Plan of(Study study, PrintWriter err) {
    List<String> usable = new ArrayList<>();
    if (study.sweeps().stream()
        .anyMatch(sweep -> sweep.backend().isEmpty() || sweep.backend().contains(Claim.GPU))) {
      for (String name : BACKENDS) {
        BackendStatus status = Backends.status(name);
        if (status.usable()) {
          usable.add(name);
        } else {
          err.println(
              "Leaving out "
                  + name
                  + ": "
                  + status.problem()
                  + " ('nearbench devices' has the fix)");
        }
      }
    }
    Inputs inputs = new Inputs(study.seed(), err::println);
    List<Cell> cells = new Planner(inputs, usable).cells(study);
    List<String> reasons =
        cells.stream().flatMap(cell -> Catalog.unsupportedReason(cell).stream()).toList();
    if (reasons.size() == cells.size()) {
      throw new IllegalArgumentException(reasons.get(0));
    }
    unusedSettings(study, cells)
        .forEach(name -> err.println("No cell uses the setting '" + name + "'."));
    List<BackendStatus> backends =
        cells.stream()
            .map(cell -> cell.method().backend())
            .distinct()
            .map(Backends::status)
            .toList();
    backends.stream()
        .filter(status -> status.usable() && status.requireUsable().gpu())
        .findFirst()
        .ifPresent(gpu -> inputs.setHelperBackend(gpu.name()));
    return new Plan(study, inputs, cells, backends);
  }

  /** Returns why a cell cannot run on this machine, or nothing if it can. */
  public Optional<String> unsupportedReason(Cell cell) {
    return backends.stream()
        .filter(status -> !status.usable() && status.name().equals(cell.method().backend()))
        .map(BackendStatus::toString)
        .findFirst()
        .or(() -> Catalog.unsupportedReason(cell));
  }

  /** Returns the record of a run of this plan that starts now. */
  public RunInfo describe(List<String> command, List<Path> plugins) throws IOException {
    Map<String, String> checksums = new TreeMap<>();
    Map<String, Path> files = new TreeMap<>();
    cells.forEach(cell -> files.putAll(Inputs.filesOf(cell.problem())));
    for (Map.Entry<String, Path> file : files.entrySet()) {
      checksums.put(file.getKey(), PointFile.checksum(file.getValue()));
    }
    for (Path plugin : plugins) {
      checksums.put(plugin.toString(), PointFile.checksum(plugin));
    }
    return new RunInfo(
        RunInfo.FORMAT,
        study.name(),
        study.description(),
        Provenance.now(),
        Provenance.version(),
        Provenance.commit(),
        command,
        Provenance.jvmOptions(),
        Studies.tree(study),
        study.seed(),
        checksums,
        libraries(),
        machine(backends),
        cells);
  }

  private Map<String, RunInfo.Library> libraries() {
    Map<String, RunInfo.Library> libraries = new TreeMap<>();
    cells.stream()
        .map(cell -> cell.method().algorithm())
        .distinct()
        .forEach(
            name ->
                Catalog.familyOf(name)
                    .library()
                    .ifPresent(library -> libraries.put(name, library)));
    return libraries;
  }

  private static List<String> unusedSettings(Study study, List<Cell> cells) {
    Set<String> used =
        cells.stream().flatMap(cell -> cell.settings().keySet().stream()).collect(toSet());
    return study.sweeps().stream()
        .flatMap(sweep -> sweep.given().stream())
        .distinct()
        .filter(name -> !used.contains(name))
        .toList();
  }

  /** Describes this machine, and measures the peak rates of the devices of the usable backends. */
  static Machine machine(List<BackendStatus> backends) {
    return Provenance.machine(
        backends.stream()
            .flatMap(
                status -> status.device().stream().map(device -> measured(status.name(), device)))
            .toList());
  }

  private static Machine.Device measured(String backend, DeviceInfo device) {
    return Provenance.device(
        backend, device, BackendName.isJava(backend) ? Map.of() : Ceilings.measure(backend));
  }
}
