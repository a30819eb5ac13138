package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.study.Studies;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.bench.internal.study.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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
      "  nearbench bench study.yaml --out results/mine --resume"
    })
final class BenchCommand extends StudyCommand {
  @Parameters(arity = "0..1", paramLabel = "STUDY.yaml", description = "A study file.")
  private @Nullable Path file;

  @Option(
      names = "--algorithm",
      split = ",",
      paramLabel = "A",
      description = "See 'nearbench algorithms'. Default: brute-force.")
  private List<String> algorithms = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "D",
      description =
          "uniform, clusters, surface, duplicates, away, manifold, a set from 'data get', or a file as 'knn' reads it.")
  private List<String> data = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "A file's coordinates: names, or numbers and ranges from 1.")
  private String columns = "";

  @Option(
      names = "--query-file",
      paramLabel = "FILE",
      description = "The queries for a file of data. Default: its own, or some of its rows.")
  private String queryFile = "";

  @Option(
      names = "--truth",
      paramLabel = "FILE",
      description = "The ids of each query's true neighbours, as .ivecs, .ibin or .npy.")
  private String truth = "";

  @Option(
      names = "--n",
      split = ",",
      paramLabel = "N",
      description = "Points. Default: 1e5, or all of a file but the queries.")
  private List<String> n = new ArrayList<>();

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "N",
      description = "Queries. Default: 1000, or at most a tenth of a file.")
  private List<String> queries = new ArrayList<>();

  @Option(
      names = "--dim",
      split = ",",
      paramLabel = "D",
      description = "Dimensions. Default: 16, 3 with a tree or shifted-sort, or a file's own.")
  private List<String> dim = new ArrayList<>();

  @Option(
      names = {"--k", "-k"},
      split = ",",
      paramLabel = "K",
      description = "Neighbours. Default: 10.")
  private List<String> k = new ArrayList<>();

  @Option(
      names = "--metric",
      split = ",",
      paramLabel = "M",
      description =
          "l2, l1, linf, cosine, ip, haversine, lP such as l3, or periodic:L. Default: as for 'knn'.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--threads",
      split = ",",
      paramLabel = "T",
      description = "Threads of cpu-parallel. Default: all.")
  private List<String> threads = new ArrayList<>();

  @Option(
      names = "--param",
      split = ",",
      paramLabel = "name=v",
      description = "An algorithm's parameter, and the values to sweep.")
  private List<String> params = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    // A comma separates sources, unless it is part of a file's name.
    List<String> sources =
        data.stream()
            .flatMap(
                item ->
                    Files.exists(Path.of(item)) ? Stream.of(item) : Arrays.stream(item.split(",")))
            .toList();
    Sweep flags =
        new Sweep(
            "",
            algorithms,
            backends,
            sources,
            columns,
            queryFile,
            truth,
            n,
            queries,
            dim,
            k,
            metrics,
            threads,
            ParamFlags.parse(params),
            null);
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
                        algorithms.isEmpty()
                            ? flags.withAlgorithms(List.of("brute-force"))
                            : flags))),
        flags);
  }
}
