package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.text.Quantities;
import dev.nearbench.bench.internal.workload.Family;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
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
  ResultFile.Content search(
      Backend backend, Choice choice, Metric metric, Points data, Optional<Points> queries) {
    float reach = Quantities.distance("-r", radius);
    for (String name : List.of("radius", "result")) {
      if (choice.params().containsKey(name)) {
        throw new IllegalArgumentException("the parameter '" + name + "' is only for 'bench'");
      }
    }
    try (RadiusIndex index =
        RadiusFamily.build(backend, choice.algorithm(), choice.params(), data, metric)) {
      Matches found =
          queries.isPresent() ? index.within(queries.get(), reach) : index.selfWithin(reach);
      return csv -> write(found, csv);
    }
  }

  private static void write(Matches found, Writer csv) throws IOException {
    csv.write("query,id,distance\n");
    for (int query = 0; query < found.queries(); query++) {
      for (int rank = 0; rank < found.count(query); rank++) {
        csv.write(query + "," + found.id(query, rank) + "," + found.distance(query, rank) + "\n");
      }
    }
  }
}
