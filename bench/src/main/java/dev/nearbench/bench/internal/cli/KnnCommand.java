package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.workload.Family;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "knn",
    description = {
      "Finds each query's k nearest points, and writes CSV: query,rank,id,distance.",
      "Queries, ranks and ids count from 0. With no QUERIES, finds each point's nearest other points."
    },
    footer = {
      "  nearbench knn points.csv queries.csv -k 10",
      "  nearbench knn cities.csv -k 3 --columns x,y --out nearest.csv",
      "  nearbench knn scan.ply -k 50 --algorithm shifted-sort --param shifts=7",
      "  nearbench knn base.fvecs query.fvecs -k 100 --metric cosine --backend cuda"
    })
final class KnnCommand extends SearchCommand {
  @Option(
      names = {"-k", "--k"},
      required = true,
      paramLabel = "K",
      description = "The neighbours to find for each query.")
  private int k;

  @Override
  Family family() {
    return new KnnFamily();
  }

  @Override
  ResultFile.Content search(
      Backend backend, Choice choice, Metric metric, Points data, Optional<Points> queries) {
    try (KnnIndex index =
        KnnFamily.build(backend, choice.algorithm(), choice.params(), data, metric)) {
      Neighbors found = queries.isPresent() ? index.search(queries.get(), k) : index.selfJoin(k);
      return csv -> write(found, csv);
    }
  }

  private static void write(Neighbors found, Writer csv) throws IOException {
    csv.write("query,rank,id,distance\n");
    for (int query = 0; query < found.queries(); query++) {
      for (int rank = 0; rank < found.k(); rank++) {
        csv.write(
            query
                + ","
                + rank
                + ","
                + found.id(query, rank)
                + ","
                + found.distance(query, rank)
                + "\n");
      }
    }
  }
}
