package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.model.RunInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The manual's pages, and the published runs that their figures come from. */
final class Manual {
  private static final Path DOCS = Path.of("../docs");
  static final Path RUNS = DOCS.resolve("runs");
  static final Path STUDIES = Path.of("src/main/resources/dev/nearbench/bench/internal/study");

  private Manual() {}

  /** Returns the README and every page in docs. */
  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(DOCS)) {
      return Stream.concat(Stream.of(Path.of("../README.md")), files)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  /** Asserts that a file has this text. With -Dnearbench.tables=write, it first writes it. */
  static void assertOrWrite(Path file, String text) throws IOException {
    if ("write".equals(System.getProperty("nearbench.tables"))) {
      Files.writeString(file, text);
    }
    assertThat(Files.readString(file)).as(file.toString()).isEqualTo(text);
  }

  /** Returns the model of a run's GPU, such as "H200", or of its CPU if it had no GPU. */
  static String hardwareOf(RunInfo run) {
    return run.machine()
        .device("cuda")
        .map(card -> card.name().replaceFirst("NVIDIA (\\S+).*", "$1"))
        .orElse(run.machine().cpu());
  }
}
