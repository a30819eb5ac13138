package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
  static List<NamedCsvRecord> rows(Path folder) throws IOException {
    return CsvReader.builder()
        .ofNamedCsvRecord(Files.readString(folder.resolve("run/results.csv")))
        .stream()
        .toList();
  }

  /** Returns the output of a command that must have succeeded. */
  String output() {
    assertThat(status).as(err).isZero();
    return out;
  }
}
