package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the packaged launcher did with a command. */
record Launched(int status, String out, String err) {
  /** Runs a command line, whose words hold no spaces, in a folder. */
  static Launched in(Path folder, String line) throws IOException, InterruptedException {
    return in(folder, Map.of(), line);
  }

  static Launched in(Path folder, Map<String, String> environment, String line)
      throws IOException, InterruptedException {
    int status = start(folder, environment, line).waitFor();
    return new Launched(
        status, Files.readString(folder.resolve(".out")), Files.readString(folder.resolve(".err")));
  }

  /**
   * Runs a sweep whose cells must have times. On a machine that is busy with other tests a cell can
   * end unsteady, so this resumes the run, as the cell's reason tells a user to.
   */
  static Launched untilSteady(Path folder, String line) throws IOException, InterruptedException {
    Launched run = in(folder, line);
    for (int again = 0; again < 3 && hasUnsteadyCell(folder); again++) {
      run = in(folder, line.replace(" --resume", "") + " --resume");
    }
    return run;
  }

  private static boolean hasUnsteadyCell(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.endsWith("results.csv"))
          .flatMap(file -> Csv.rows(file).stream())
          .anyMatch(row -> row.getField("status").equals("unsteady"));
    }
  }

  static Process start(Path folder, Map<String, String> environment, String line)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(line.split(" ")));
    command.add(0, System.getProperty("nearbench.launcher"));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(".out").toFile())
            .redirectError(folder.resolve(".err").toFile());
    builder.environment().putAll(environment);
    return builder.start();
  }

  /** Returns the results of the run in a folder's {@code run}. */
  static List<NamedCsvRecord> rows(Path folder) {
    return Csv.rows(folder.resolve("run/results.csv"));
  }

  /** Returns the output of a command that must have succeeded. */
  String output() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
