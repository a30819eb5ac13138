package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.PointFile;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.permutation.PermutationParameters;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "knn",
    description = {
      "Finds each query's k nearest points, and writes CSV: query,rank,id,distance.",
      "Queries, ranks and ids count from 0. With no QUERIES, finds each point's nearest other points.",
      "DATA may be a permutation index that --save-index wrote."
    },
    footer = {
      "  nearbench knn points.csv queries.csv -k 10",
      "  nearbench knn cities.csv -k 3 --columns x,y --out nearest.csv",
      "  nearbench knn scan.ply -k 50 --algorithm shifted-sort --param shifts=7",
      "  nearbench knn base.fvecs query.fvecs -k 100 --metric cosine --backend cuda",
      "  nearbench knn base.fvecs query.fvecs -k 10 --algorithm permutation --save-index base.nbi",
      "  nearbench knn base.nbi query.fvecs -k 10 --param candidates=2000"
    })
final class KnnCommand extends SearchCommand {
  @Option(
      names = {"-k", "--k"},
      required = true,
      paramLabel = "K",
      description = "The neighbours to find for each query.")
  private int k;

  @Option(
      names = "--save-index",
      paramLabel = "FILE.nbi",
      description = "Saves the index of --algorithm permutation, with its data.")
  private @Nullable Path saved;

  @Override
  public Integer call() throws IOException {
    if (PointFile.isIndex(files().get(0))) {
      return searchSaved();
    }
    if (saved != null) {
      ResultFile.check("--save-index", saved, files());
      if (!PointFile.isIndex(saved)
          || !choose(family(), List.of("brute-force"))
              .algorithm()
              .equals(PermutationParameters.NAME)) {
        throw new IllegalArgumentException(
            "--save-index takes a name that ends in .nbi, and --algorithm permutation");
      }
    }
    return super.call();
  }

  @Override
  Family family() {
    return new KnnFamily();
  }

  @Override
  ResultFile.Content search(
      Backend backend, Choice choice, Metric metric, Points data, Optional<Points> queries)
      throws IOException {
    try (KnnIndex index =
        KnnFamily.build(backend, choice.algorithm(), choice.params(), data, metric)) {
      ResultFile.Content csv = search(index, queries);
      if (saved != null && index instanceof PermutationIndex permutation) {
        permutation.save(saved);
      }
      if (choice.algorithm().equals("shifted-sort")) {
        err().println("Approximate: more shifts find more of the true neighbours.");
      }
      return csv;
    }
  }

  private ResultFile.Content search(KnnIndex index, Optional<Points> queries) {
    Neighbors found = queries.isPresent() ? index.search(queries.get(), k) : index.selfJoin(k);
    int wanted = queries.isPresent() ? k : k + 1;
    if (index instanceof PermutationIndex permutation
        && permutation.candidates(wanted) < index.size()) {
      err()
          .println(
              "Approximate: each query was compared with "
                  + permutation.candidates(wanted)
                  + " of "
                  + index.size()
                  + " points.");
    }
    return csv -> write(found, csv);
  }

  private int searchSaved() throws IOException {
    Path file = files().get(0);
    Choice choice = choose(family(), List.of(PermutationParameters.NAME));
    Set<String> ofSearch =
        Set.of(PermutationParameters.CANDIDATES.name(), DeviceParameters.SCRATCH.name());
    if (saved != null
        || !choice.algorithm().equals(PermutationParameters.NAME)
        || !ofSearch.containsAll(choice.params().keySet())) {
      throw new IllegalArgumentException(
          file
              + " is a permutation index that is built and saved; only candidates and scratch can be set");
    }
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a regular file" : " does not exist"));
    }
    checkOutput(files());
    Optional<PointFile> asked = files().stream().skip(1).findFirst().map(this::read);
    asked
        .filter(content -> !content.names().isEmpty())
        .ifPresent(
            content ->
                err()
                    .println(
                        "An index keeps no column names; the queries' are taken in the order "
                            + content.names()
                            + "."));
    Optional<Points> queries = asked.map(PointFile::points);
    try (Backend backend = open(choice, file.toString());
        PermutationIndex index = PermutationIndex.open(backend, file)) {
      if (!givenMetric().orElse(index.metric()).equals(index.metric())) {
        throw new IllegalArgumentException(
            file + " was built for " + index.metric() + "; leave out --metric, or build another");
      }
      write(search(PermutationParameters.searching(index, choice.params()), queries));
    }
    return 0;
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
