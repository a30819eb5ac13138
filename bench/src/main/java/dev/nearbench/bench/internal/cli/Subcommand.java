package dev.nearbench.bench.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.page.Overview;
import dev.nearbench.reports.internal.page.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of every command. Results go to {@link #out}, and progress to {@link #err}. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  final PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  final PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
  }

  /** Returns the command as it was typed. */
  final List<String> typedCommand() {
    return Stream.concat(
            Stream.of("nearbench"),
            requireNonNull(spec).root().commandLine().getParseResult().originalArgs().stream())
        .toList();
  }

  /** Writes the page over the runs in a folder, and names it. */
  final void overview(Path folder) throws IOException {
    out().println("Report: " + Overview.write(folder).toAbsolutePath().normalize());
  }

  /** Writes a report and names it, as the last line of the output. */
  final void report(List<Run> runs, Path folder) throws IOException {
    name(Report.write(runs, folder));
  }

  final void name(Report.Written written) {
    written.warning().ifPresent(err()::println);
    out().println("Report: " + written.page().toAbsolutePath().normalize());
  }
}
