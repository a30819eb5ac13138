package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.bench.internal.knn.IndexBuilder;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.bruteforce.BruteForceType;
import dev.nearbench.internal.catalog.IndexCatalog;
import dev.nearbench.internal.file.IndexFile;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.ivf.IvfType;
import dev.nearbench.internal.knn.Calibration;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.io.internal.write.ResultTable;
import dev.nearbench.io.internal.write.ResultWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "knn",
    description = {
      "Finds each query's k nearest points, and writes CSV: query,rank,id,distance.",
      "Queries, ranks and ids count from 0. With no QUERIES, finds each point's nearest other points.",
      "DATA may be an index that --save-index wrote."
    },
    footer = {
      "  nearbench knn points.csv queries.csv -k 10",
      "  nearbench knn cities.csv -k 3 --columns x,y --out nearest.csv",
      "  nearbench knn airports.csv -k 1 --label name --allow hubs.txt",
      "  nearbench knn scan.ply -k 50 --algorithm shifted-sort --param shifts=7",
      "  nearbench knn base.fvecs query.fvecs -k 100 --metric cosine --backend cuda",
      "  nearbench knn embeddings.npy -k 15 --metric cosine --recall 0.95",
      "  nearbench knn base.fvecs query.fvecs -k 10 --algorithm ivf --save-index base.nbi",
      "  nearbench knn sift.hdf5 -k 100 --out ids.npy --out-distances distances.npy",
      "  nearbench knn base.nbi query.fvecs -k 10 --recall 0.99"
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
      description = "Saves the index, with its data.")
  private @Nullable Path saved;

  @Option(
      names = "--out-distances",
      paramLabel = "FILE",
      description = "The distances, as .npy or .fvecs, which --out in those formats leaves out.")
  private @Nullable Path distances;

  @Option(
      names = "--recall",
      paramLabel = "R",
      description =
          "Finds about this share of the true neighbours, by the quickest method. Default: all.")
  private @Nullable String recall;

  @Override
  public Integer call() throws IOException {
    Optional<Double> unused = recall();
    if (distances != null) {
      ResultFile.check("--out-distances", distances, withOutput(inputs()));
      ResultFile.checkDistancesFormat("--out-distances", distances);
    }
    if (PointFile.isIndex(files().get(0))) {
      return searchSaved();
    }
    if (saved != null) {
      ResultFile.check("--save-index", saved, inputs());
      if (!PointFile.isIndex(saved)) {
        throw new IllegalArgumentException("--save-index takes a name that ends in .nbi");
      }
    }
    return super.call();
  }

  @Override
  Family family() {
    return new KnnFamily();
  }

  @Override
  List<String> ownParameters() {
    return List.of(Parameter.RECALL.name());
  }

  /** Only brute force gives way to an approximate index: a tree is quicker still. */
  @Override
  Choice revise(Choice choice, Backend backend, Dataset input, SearchOptions options) {
    Points data = input.data().points();
    boolean approximate =
        recall().orElse(1.0) < 1
            && k >= 1
            && mayChooseFreely()
            && options.allowed().isEmpty()
            && choice.algorithm().equals(BruteForceType.FILTER.name())
            && IvfType.INSTANCE.serves(input.metric());
    return approximate
        ? new Choice(
            SearchCosts.on(backend.device())
                .quickest(
                    data.size(),
                    data.dim(),
                    input.queries().orElse(data).size(),
                    k,
                    StandardBackend.of(backend).group().keeps(data.size(), data.dim()))
                .name(),
            choice.params())
        : choice;
  }

  private Optional<Double> recall() {
    List<String> given =
        Stream.concat(Stream.ofNullable(recall), valuesOf(Parameter.RECALL.name()).stream())
            .toList();
    if (given.size() > 1) {
      throw new IllegalArgumentException("the recall is given several times; only 'bench' sweeps");
    }
    return given.stream().map(Parameter.RECALL.canonical()).map(Double::valueOf).findFirst();
  }

  @Override
  void search(Backend backend, Choice choice, Dataset input, SearchOptions options)
      throws IOException {
    IndexType type = IndexCatalog.named(choice.algorithm());
    Optional<Double> unused = target(type, choice);
    Points data = indexed(input, type.exact());
    try (IndexBuilder builder = new IndexBuilder(type, choice.params());
        KnnIndex index = builder.build(backend, data, data, input.metric())) {
      search(
          choice,
          index,
          data,
          input.queries(),
          options,
          PublishedRecall.of(input, k).filter(any -> options.allowed().isEmpty()));
    }
  }

  /** Searches, saves the index if asked to, and writes the neighbours. */
  private void search(
      Choice choice,
      KnnIndex index,
      Points data,
      Optional<Points> queries,
      SearchOptions given,
      Optional<PublishedRecall> published)
      throws IOException {
    KnnParts parts =
        new KnnParts(index, data, queries, k, tune(choice, index, data, queries, given));
    int total = parts.total();
    int maxPart = parts.plan();
    try (ResultWriter writer = new ResultWriter()) {
      int first = 0;
      do {
        int count = Math.min(maxPart, total - first);
        Neighbors found = parts.search(first, count);
        if (first + count == total && saved != null) {
          index.save(saved);
        }
        if (published.isPresent()) {
          published.get().add(first, found);
        }
        ResultTable.Sources sources =
            sources(data, queries).forPart(new ResultTable.Part(first, total, (long) total * k));
        if (!append(
            writer,
            ResultTable.of(found, sources),
            distances == null
                ? Map.of()
                : Map.of(distances, ResultTable.distances(found, sources)))) {
          return;
        }
        first += count;
      } while (first < total);
      published.ifPresent(measured -> err().println(measured.describe()));
      writer.commit();
    }
  }

  /** Returns the options that reach the recall, and says what recall they have. */
  private SearchOptions tune(
      Choice choice, KnnIndex index, Points data, Optional<Points> queries, SearchOptions given) {
    IndexType type = IndexCatalog.named(choice.algorithm());
    int wanted = queries.isPresent() ? k : k + 1;
    RecallTuning tuning = new RecallTuning(index, data, queries, k);
    boolean approximate = !type.exact() && given.allowed().isEmpty();
    Optional<Double> target = target(type, choice);
    SearchOptions options =
        target.filter(any -> approximate && tuning.isPossible()).map(tuning::tune).orElse(given);

    if (!approximate || options.effort().equals(Calibration.EXACT.effort())) {
      target.ifPresent(any -> err().println("The search is exact, so its recall is 1."));
    } else if (tuning.isPossible() && (target.isPresent() || type.calibratesItself())) {
      err().println(tuning.report(options, type));
    } else {
      type.accuracyNote(index, wanted)
          .ifPresent(note -> err().println("Approximate: " + note + "."));
    }
    return options;
  }

  /** Returns the recall that was asked for, or that an index with no given effort aims at. */
  private Optional<Double> target(IndexType type, Choice choice) {
    Optional<Parameter> givenEffort =
        type.effort().filter(effort -> effort.givenIn(choice.params()).isPresent());
    if (givenEffort.isPresent() && recall().isPresent()) {
      throw new IllegalArgumentException(
          "give either a recall or " + givenEffort.get().name() + ", which it decides");
    }
    return recall()
        .or(
            () ->
                Optional.of(Calibration.DEFAULT_RECALL)
                    .filter(usual -> type.calibratesItself() && givenEffort.isEmpty()));
  }

  private int searchSaved() throws IOException {
    Path file = files().get(0);
    PointFile.checkExists(file);
    checkFiles();
    IndexFile content = IndexFile.read(file);
    IndexType type = IndexCatalog.typeOf(file, content);
    Choice choice = choose(family(), List.of(type.name()));
    checkOnlySearchIsSet(file, type, choice);
    if (!givenMetric().orElse(content.metric()).equals(content.metric())) {
      throw new IllegalArgumentException(
          file
              + " was built for "
              + content.metric()
              + "; leave out --metric and --period, or build another");
    }
    if (!columns().label().isEmpty() && content.metadata().labels().isEmpty()) {
      throw new IllegalArgumentException(
          file + " was saved without labels; give --label with --save-index");
    }
    Optional<Points> queries =
        files().stream()
            .skip(1)
            .findFirst()
            .map(
                path ->
                    Dataset.queries(
                        path,
                        file.toString(),
                        content.points(),
                        columns(),
                        Optional.of(content.metric()),
                        err()::println));
    SearchOptions options = options(content.points());
    try (Backend backend = open(choice, file.toString());
        KnnIndex index = IndexCatalog.open(backend, file, content)) {
      search(
          choice,
          type.withSearchParameters(index, choice.params()),
          content.points(),
          queries,
          options,
          Optional.empty());
    }
    return 0;
  }

  private void checkOnlySearchIsSet(Path file, IndexType type, Choice choice) {
    List<String> settable =
        Stream.of(
                type.searchParameters(),
                List.of(DeviceParameters.SCRATCH, DeviceParameters.MEMORY),
                type.usesProductFilter()
                    ? List.of(DeviceParameters.TENSOR_CORES)
                    : List.<Parameter>of())
            .flatMap(List::stream)
            .map(Parameter::name)
            .toList();
    if (saved != null
        || !choice.algorithm().equals(type.name())
        || !settable.containsAll(choice.params().keySet())
        || (files().size() == 1 && !columns().choice().isEmpty())) {
      throw new IllegalArgumentException(
          file
              + " is a "
              + type.name()
              + " index that is built and saved; only "
              + String.join(", ", settable)
              + " and the queries' columns can be set");
    }
  }
}
