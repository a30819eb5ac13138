package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.bench.internal.study.Sweep;
import dev.nearbench.bench.internal.text.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reproduce",
    description = "Runs a bundled study. With no name, lists them.",
    footer = {
      "  nearbench reproduce brute-force --quick",
      "  nearbench reproduce scoreboard --case brute-k10 --backend cuda",
      "  nearbench reproduce brute-force --print > mine.yaml"
    })
final class ReproduceCommand extends StudyCommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The study.")
  private @Nullable String name;

  @Option(names = "--print", description = "Prints the study's file, to edit and give to 'bench'.")
  private boolean print;

  @Override
  public Integer call() throws IOException {
    if (name == null) {
      for (String study : Studies.BUNDLED) {
        out()
            .printf(
                "%-20s%s%n", study, Studies.bundled(study).description().split("(?<=\\.) ", 2)[0]);
      }
      return 0;
    }
    Spelling.oneOf("study", name, Studies.BUNDLED);
    if (print) {
      out().print(Studies.bundledText(name));
      return 0;
    }
    List<String> none = List.of();
    return run(
        Studies.bundled(name),
        new Sweep(
            "", none, backends, none, "", none, none, none, none, none, none, Map.of(), null));
  }
}
