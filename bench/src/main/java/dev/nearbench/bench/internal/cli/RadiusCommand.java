package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.bench.internal.input.Dataset;
import dev.nearbench.bench.internal.output.Answer;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.text.Heap;
import dev.nearbench.bench.internal.text.Quantities;
import dev.nearbench.bench.internal.workload.Family;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "radius",
    description = {
      "Finds all points within a distance of each query, nearest first, and writes CSV: query,id,distance.",
      "Queries and ids count from 0. With no QUERIES, finds the other points around each point."
    },
    footer = {
      "  nearbench radius points.csv queries.csv -r 0.5",
      "  nearbench radius scan.ply -r 0.002 --algorithm r-tree --out pairs.csv"
    })
final class RadiusCommand extends SearchCommand {
  @Option(
      names = {"-r", "--radius"},
      required = true,
      paramLabel = "R",
      description = "A distance, not its square. A point at exactly R is inside.")
  private String radius = "";

  @Override
  Family family() {
    return new RadiusFamily();
  }

  @Override
  void search(Backend backend, Choice choice, Dataset input) throws IOException {
    Points data = input.data().points();
    float reach = Quantities.distance("-r", radius);
    for (String name : List.of("radius", "result")) {
      if (choice.params().containsKey(name)) {
        throw new IllegalArgumentException("the parameter '" + name + "' is only for 'bench'");
      }
    }
    try (RadiusIndex index =
        RadiusFamily.build(backend, choice.algorithm(), choice.params(), data, input.metric())) {
      Points centres = input.queries().orElse(data);
      if (!Heap.holds((double) Long.BYTES * data.size() * centres.size())) {
        long matches = IntStream.of(index.countWithin(centres, reach)).asLongStream().sum();
        Heap.check(
            matches + " matches",
            (double) Long.BYTES * matches * (input.queries().isPresent() ? 1 : 2),
            ", or use a smaller radius");
      }
      write(
          Answer.of(
              input.queries().isPresent()
                  ? index.within(centres, reach)
                  : index.selfWithin(reach)));
    }
  }
}
