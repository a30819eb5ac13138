package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.permutation.PermutationParameters;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.conformance.internal.knn.KnnReference;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.knn.CheckedKnnIndex;
import dev.nearbench.internal.permutation.IndexFile;
import dev.nearbench.internal.permutation.PrefixTable;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.Origin;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.io.internal.write.Answer;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.reports.internal.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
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
      "  nearbench knn sift.hdf5 -k 100 --out ids.npy --out-distances distances.npy",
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

  @Option(
      names = "--out-distances",
      paramLabel = "FILE",
      description = "The distances, as .npy or .fvecs, which --out in those formats leaves out.")
  private @Nullable Path distances;

  @Override
  public Integer call() throws IOException {
    if (distances != null) {
      ResultFile.check("--out-distances", distances, withOutput(files()));
      Spelling.oneOf(
          "format of --out-distances", PointFile.suffix(distances), List.of("npy", "fvecs"));
    }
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
  void search(Backend backend, Choice choice, Dataset input) throws IOException {
    Points data = input.data().points();
    try (KnnIndex index =
        KnnFamily.build(backend, choice.algorithm(), choice.params(), data, input.metric())) {
      Neighbors found = search(index, input.queries());
      if (saved != null && index instanceof PermutationIndex permutation) {
        new IndexFile(
                data,
                PrefixTable.from(permutation.permutations()),
                input.origin().at(),
                input.data().names())
            .write(saved);
      }
      if (choice.algorithm().equals("shifted-sort")) {
        err().println("Approximate: more shifts find more of the true neighbours.");
      }
      warnOfRounding(input, found);
      input
          .truth()
          .flatMap(
              truth ->
                  KnnReference.Answers.published(truth.ids(), truth.depth(), found.queries(), k))
          .ifPresent(
              answers ->
                  err()
                      .println(
                          "Recall against the file's neighbours: "
                              + Words.decimal(
                                  new KnnReference(
                                          data, input.queries().orElseThrow(), input.metric())
                                      .grade(found, answers)
                                      .recall())));
      write(found);
    }
  }

  private Neighbors search(KnnIndex index, Optional<Points> queries) {
    int wanted = queries.isPresent() ? k : k + 1;

    int rows = queries.map(Points::size).orElse(index.size());
    if (wanted <= index.size()) {
      // No heap would help with this, so it comes first.
      CheckedKnnIndex.checkResultSize(rows, wanted);
    }
    // A self-join holds its result twice, with and without each point itself.
    long lists = queries.isPresent() ? rows : 2L * rows;
    Heap.check(
        "the neighbours",
        (double) Long.BYTES * lists * Math.min(wanted, index.size()),
        ", or use a smaller k or fewer queries");
    Neighbors found = queries.isPresent() ? index.search(queries.get(), k) : index.selfJoin(k);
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
    return found;
  }

  /** One origin cannot serve sites that lie far apart, or data with a far outlier. */
  private void warnOfRounding(Dataset input, Neighbors found) {
    double rounding = input.data().rounding();
    long blurred =
        IntStream.range(0, found.queries())
            .mapToDouble(query -> found.distance(query, k - 1))
            .filter(distance -> distance > 0 && distance < 100 * rounding)
            .count();
    if (!input.metric().equals(Metric.COSINE) && blurred > found.queries() / 10) {
      err()
          .println(
              "Rounding to float32 moved coordinates by up to "
                  + Words.number(rounding)
                  + ", which can change neighbours this near. Remove far outliers, or search distant sites apart.");
    }
  }

  private int searchSaved() throws IOException {
    Path file = files().get(0);
    Choice choice = choose(family(), List.of(PermutationParameters.NAME));
    Set<String> ofSearch =
        Set.of(PermutationParameters.CANDIDATES.name(), DeviceParameters.SCRATCH.name());
    if (saved != null
        || !choice.algorithm().equals(PermutationParameters.NAME)
        || !ofSearch.containsAll(choice.params().keySet())
        || (files().size() == 1 && !columns().choice().isEmpty())) {
      throw new IllegalArgumentException(
          file
              + " is a permutation index that is built and saved; only candidates, scratch and the queries' columns can be set");
    }
    PointFile.checkExists(file);
    checkOutput(files());
    Heap.check("the data and prefixes of " + file, (double) Files.size(file), "");
    IndexFile content = IndexFile.read(file);
    if (!givenMetric().orElse(content.table().metric()).equals(content.table().metric())) {
      throw new IllegalArgumentException(
          file
              + " was built for "
              + content.table().metric()
              + "; leave out --metric, or build another");
    }
    Dataset.Shape shape = new Dataset.Shape(file, content.data().dim(), content.names());
    Optional<Points> queries =
        files().stream()
            .skip(1)
            .findFirst()
            .map(
                path ->
                    Dataset.queries(
                            path, shape, columns(), new Origin(content.origin()), err()::println)
                        .points());
    try (Backend backend = open(choice, file.toString());
        PermutationIndex index = backend.permutation(content.data(), content.table())) {
      write(search(PermutationParameters.searching(index, choice.params()), queries));
    }
    return 0;
  }

  private void write(Neighbors found) throws IOException {
    write(
        Answer.of(found),
        distances == null ? Map.of() : Map.of(distances, Answer.distances(found)));
  }
}
