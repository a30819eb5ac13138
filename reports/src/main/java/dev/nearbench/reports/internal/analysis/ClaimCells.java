package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cells of a run that a claim names. */
record ClaimCells(Run run, Claim claim) {
  /** Returns the cells that the claim is about: those that its {@code of} selects. */
  List<CellResult> subjects() {
    return chosen(claim.of());
  }

  /** Returns the cells to compare the subjects with: those that {@code against} selects. */
  List<CellResult> opponents() {
    return chosen(claim.against());
  }

  /** Returns the device that {@code gpu} stands for. */
  Optional<Machine.Device> gpu() {
    return run.info().machine().devices().stream()
        .filter(Machine.Device::gpu)
        .min(Comparator.comparing(Machine.Device::backend));
  }

  private List<CellResult> chosen(Map<String, List<String>> wanted) {
    return run.results().stream()
        .filter(result -> claim.cases().isEmpty() || claim.cases().contains(result.cell().label()))
        .filter(
            result ->
                !wanted.isEmpty()
                    && wanted.entrySet().stream()
                        .allMatch(
                            setting ->
                                matches(result.cell(), setting.getKey(), setting.getValue())))
        .toList();
  }

  private boolean matches(Cell cell, String name, List<String> values) {
    String backend = cell.method().backend();
    return switch (name) {
      case "algorithm" -> values.contains(cell.method().algorithm());
      case "backend" ->
          values.contains(backend)
              || (values.contains(Claim.GPU) && backend.equals(gpuOrFallback()));
      default ->
          values.stream().anyMatch(value -> same(value, cell.settings().getOrDefault(name, "")));
    };
  }

  /** A saved run's claim may spell 10000 as 1e4. */
  private static boolean same(String written, String value) {
    return written.equals(value)
        || (written.matches("\\d{1,9}(\\.\\d{1,9})?e\\d{1,2}")
            && new BigDecimal(written).toPlainString().equals(value));
  }

  /** Returns the backend that {@code gpu} selects: the first GPU, or else cpu-parallel. */
  String gpuOrFallback() {
    return gpu().map(Machine.Device::backend).orElse("cpu-parallel");
  }
}
