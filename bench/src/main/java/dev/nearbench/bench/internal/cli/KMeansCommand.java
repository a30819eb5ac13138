package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.KMeans;
import dev.nearbench.KMeansOptions;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.kmeans.KMeansFamily;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.FileFormats;
import dev.nearbench.io.internal.write.ResultFile;
import dev.nearbench.io.internal.write.ResultTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "kmeans",
    description = {
      "Clusters points around centres, by k-means, and writes CSV: id,cluster,distance.",
      "Ids and clusters count from 0. A seed gives the same result on every backend."
    },
    footer = {
      "  nearbench kmeans points.csv --clusters 8",
      "  nearbench kmeans base.fbin --clusters 1e4 --out labels.npy --out-centres centres.npy",
      "  nearbench kmeans new.csv --start centres.csv --iterations 0"
    })
final class KMeansCommand extends PointsCommand {
  @Parameters(paramLabel = "DATA", description = FileFormats.SUMMARY)
  private Path file = Path.of("");

  @Option(names = "--clusters", paramLabel = "C", description = "The number of centres.")
  private @Nullable String clusters;

  @Option(
      names = "--start",
      paramLabel = "FILE",
      description = "The centres to start from. Default: drawn from the seed.")
  private @Nullable Path start;

  @Option(
      names = "--iterations",
      paramLabel = "I",
      description = "The most times that the centres are moved. Default: 300.")
  private int iterations = 300;

  @Option(names = "--seed", paramLabel = "S", description = "Default: 1.")
  private long seed = 1;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "l2, cosine, or haversine, in metres. Default: haversine for latitude and longitude, else l2.")
  private @Nullable String metric;

  @Option(
      names = "--out-centres",
      paramLabel = "FILE",
      description = "Writes the centres, as .csv, .npy or .fvecs.")
  private @Nullable Path centres;

  @Override
  public Integer call() throws IOException {
    Choice choice = choose(new KMeansFamily(), List.of(KMeansFamily.NAME));
    if ((clusters == null && start == null)
        || choice.params().containsKey("clusters")
        || choice.params().containsKey("iterations")) {
      throw new IllegalArgumentException(
          "give --clusters or --start, and any --iterations, as flags and not by --param");
    }
    Optional<Integer> count =
        Optional.ofNullable(clusters).map(text -> Quantities.count("--clusters", text));
    List<Path> inputs = Stream.concat(Stream.of(file), Stream.ofNullable(start)).toList();
    checkOutput(inputs);
    if (centres != null) {
      ResultFile.check("--out-centres", centres, withOutput(inputs));
      ResultFile.checkPointsFormat("--out-centres", centres);
    }
    Dataset input = load(file, Optional.empty(), Optional.ofNullable(metric).map(Metric::parse));
    Points data = input.data().annotated();
    KMeansOptions options =
        options(input, count).withIterations(iterations).withSeed(seed).withMetric(input.metric());
    try (Backend backend =
        open(choice, "n=" + data.size() + " dim=" + data.dim() + " metric=" + input.metric())) {
      KMeans found = backend.kMeans(data, options);
      summarise(found);
      write(
          ResultTable.of(found, input.data().metadata()),
          centres == null
              ? Map.of()
              : Map.of(
                  centres, ResultTable.ofPoints(found.centres(), input.data().names(), centres)));
    }
    return 0;
  }

  private KMeansOptions options(Dataset input, Optional<Integer> count) {
    if (start == null) {
      return KMeansOptions.of(count.orElseThrow());
    }
    // A file of centres has the coordinates alone, whichever columns of the data those were.
    // Without names, places have the latitude first, as --out-centres writes them.
    boolean unnamedPlaces = input.metric().equals(Metric.HAVERSINE) && !ResultFile.isCsv(start);
    Points given =
        Dataset.queries(
            start,
            file.toString(),
            input.data().annotated(),
            new Columns(unnamedPlaces ? "1,2" : ""),
            Optional.of(input.metric()),
            err()::println);
    if (count.orElse(given.size()) != given.size()) {
      throw new IllegalArgumentException(
          "--clusters is " + count.get() + ", but " + start + " has " + given.size() + " centres");
    }
    return KMeansOptions.startingFrom(given);
  }

  private void summarise(KMeans found) {
    long empty = found.centres().size() - IntStream.of(found.labels()).distinct().count();
    err()
        .println(
            "iterations="
                + found.iterations()
                + " inertia="
                + String.format(Locale.ROOT, "%.6g", found.inertia())
                + (empty > 0 ? " empty-clusters=" + empty : "")
                + (found.converged() || iterations == 0
                    ? ""
                    : "; points were still changing clusters at the limit of --iterations"));
  }
}
