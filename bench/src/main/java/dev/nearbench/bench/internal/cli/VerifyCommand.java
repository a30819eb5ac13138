package dev.nearbench.bench.internal.cli;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.conformance.internal.ConformanceSuite;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Runs the conformance suite on this machine's backends.",
    footer = {"  nearbench verify", "  nearbench verify --backend cuda,opencl --full --jobs 8"})
final class VerifyCommand extends Subcommand {
  @Option(
      names = "--backend",
      split = ",",
      paramLabel = "B",
      description = "The backends to check. Default: every usable one.")
  private List<String> backends = new ArrayList<>();

  @Option(names = "--full", description = "Adds larger sizes and more shapes; meant for a GPU.")
  private boolean full;

  @Option(
      names = "--only",
      paramLabel = "TEXT",
      description = "Runs only the cases whose names contain this.")
  private String only = "";

  @Option(
      names = "--jobs",
      paramLabel = "J",
      description = "Runs this many cases at once, in as many times the memory. Default: 1.")
  private int jobs = 1;

  @Override
  public Integer call() throws InterruptedException {
    if (jobs < 1) {
      throw new IllegalArgumentException("--jobs is " + jobs + "; use 1 or more");
    }
    List<ConformanceCase> cases =
        ConformanceSuite.cases(full).stream().filter(each -> each.name().contains(only)).toList();
    if (cases.isEmpty()) {
      throw new IllegalArgumentException("no case has '" + only + "' in its name");
    }
    List<BackendStatus> statuses =
        backends.isEmpty() ? Backends.list() : backends.stream().map(Backends::status).toList();
    if (!backends.isEmpty()) {
      statuses.forEach(BackendStatus::requireUsable);
    }
    long failures = 0;
    for (BackendStatus status : statuses) {
      if (status.usable()) {
        failures += verify(status, cases);
      } else {
        out().println(status.name() + ": skipped, " + status.problem());
      }
    }
    return failures == 0 ? 0 : Nearbench.FAILURE;
  }

  private int verify(BackendStatus status, List<ConformanceCase> cases)
      throws InterruptedException {
    Verification verification = new Verification(status.name(), cases, out(), err());
    int failures = verification.failures(jobs);
    int unsupported = verification.unsupported();
    out()
        .println(
            status.name()
                + ": "
                + (cases.size() - failures - unsupported)
                + " of "
                + cases.size()
                + " cases passed on "
                + status.requireUsable().name()
                + (unsupported == 0 ? "" : "; " + unsupported + " need what the device lacks"));
    return failures;
  }
}
