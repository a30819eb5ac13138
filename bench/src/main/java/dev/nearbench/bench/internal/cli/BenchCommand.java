package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.study.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = {
      "Measures a sweep and writes its report.",
      "With no study and no size, data or metric, it runs the default sweep. Flags replace a study's settings."
          + " A range a..b steps by ten if that lands on b, and otherwise doubles."
    },
    footer = {
      "  nearbench bench",
      "  nearbench bench --algorithm brute-force --n 1e4..1e6 --dim 2,8,128 --k 1,10",
      "  nearbench bench --data sift.fvecs --k 1..100 --backend cuda,cpu-parallel",
      "  nearbench bench --n 1e4..1e6 --dim 3 --plugin mine.jar",
      "  nearbench bench --data manifold --dim 128 --algorithm hnswlib --plugin mine.py --param recall=0.9,0.99",
      "  nearbench bench study.yaml --out results/mine --resume"
    })
final class BenchCommand extends StudyCommand {
  @Parameters(arity = "0..1", paramLabel = "STUDY.yaml", description = "A study file.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    Sweep flags = flags();
    List<String> pluginNames = loadPlugins();
    if (file != null) {
      return run(pluginNames, List.of(Studies.read(file)), flags);
    }
    if (!flags.describesProblem()) {
      return run(pluginNames, List.of(Studies.bundled("default")), flags);
    }
    return run(
        pluginNames,
        List.of(
            Study.named("sweep")
                .withSweeps(
                    List.of(
                        flags.algorithm().isEmpty()
                            ? flags.withAlgorithms(List.of("brute-force"))
                            : flags))),
        flags);
  }
}
