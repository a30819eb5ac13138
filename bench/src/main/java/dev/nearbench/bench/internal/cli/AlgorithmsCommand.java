package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.internal.index.Parameter;
import picocli.CommandLine.Command;

@Command(
    name = "algorithms",
    description = "Shows each algorithm with its limits, parameters and defaults.",
    footer = "  nearbench algorithms")
final class AlgorithmsCommand extends Subcommand {
  @Override
  public Integer call() {
    for (Algorithm algorithm : Catalog.algorithms()) {
      out().println(algorithm.name() + ": " + algorithm.summary());
      out()
          .println(
              "  "
                  + algorithm.limits()
                  + (algorithm.onlyOn().isEmpty()
                      ? ""
                      : "; on " + String.join(", ", algorithm.onlyOn())));
      for (Parameter parameter : algorithm.parameters()) {
        out()
            .printf(
                "  --param %-22s %s%n",
                parameter.name() + "=" + parameter.byDefault(), parameter.meaning());
      }
      out().println();
    }
    return 0;
  }
}
