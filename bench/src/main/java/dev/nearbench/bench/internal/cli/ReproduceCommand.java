package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.study.Sweep;
import dev.nearbench.internal.text.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reproduce",
    description = "Runs a bundled study. With no name, lists them.",
    footer = {
      "  nearbench reproduce brute-force --quick",
      "  nearbench reproduce ann --data base.fbin --plugin mine.py",
      "  nearbench reproduce all --dry-run",
      "  nearbench reproduce scoreboard --case brute-k10 --backend cuda",
      "  nearbench reproduce brute-force --print > mine.yaml"
    })
final class ReproduceCommand extends StudyCommand {
  private static final String ALL = "all";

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
      out().printf("%-20s%s%n", ALL, "The first eight, under one page.");
      return 0;
    }
    Spelling.oneOf("study", name, Stream.concat(Studies.BUNDLED.stream(), Stream.of(ALL)).toList());
    if (print) {
      if (name.equals(ALL)) {
        throw new IllegalArgumentException(
            "--print takes one study; 'nearbench reproduce' lists them");
      }
      out().print(Studies.bundledText(name));
      return 0;
    }
    Sweep flags = flags();
    // The sizes that a study chose for generated data say nothing of the user's own.
    boolean ownData = flags.data().stream().anyMatch(data -> Generator.named(data).isEmpty());
    List<Study> studies = new ArrayList<>();
    for (String each : name.equals(ALL) ? Studies.SOURCES : List.of(name)) {
      Study study = Studies.bundled(each);
      studies.add(
          ownData
              ? study.withSweeps(study.sweeps().stream().map(Sweep::withoutSizes).toList())
              : study);
    }
    return run(loadPlugins(), studies, flags);
  }
}
