package dev.nearbench.bench.internal.cli;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.reports.internal.model.Formats;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "devices",
    description = "Shows each backend: its device, or why it is not usable and the fix.",
    footer = "  nearbench devices")
final class DevicesCommand extends Subcommand {
  @Override
  public Integer call() {
    for (BackendStatus status : Backends.list()) {
      List<String> lines =
          status
              .device()
              .map(
                  device ->
                      List.of(
                          "usable: " + device.name() + (device.gpu() ? " (GPU)" : " (CPU device)"),
                          "compute units "
                              + device.computeUnits()
                              + ", "
                              + Formats.gibibytes(device.memoryBytes())
                              + ", "
                              + device.driver()))
              .orElse(List.of("not usable: " + status.problem(), "fix: " + status.fix()));
      out().printf("%-14s%s%n%-14s%s%n", status.name(), lines.get(0), "", lines.get(1));
    }
    return 0;
  }
}
