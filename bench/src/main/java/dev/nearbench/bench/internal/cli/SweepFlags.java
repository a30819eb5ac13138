package dev.nearbench.bench.internal.cli;

import dev.nearbench.bench.internal.study.Sweep;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that replace the settings of a study's sweeps. */
final class SweepFlags {
  @Option(
      names = "--algorithm",
      split = ",",
      paramLabel = "A",
      description = "See 'nearbench algorithms'. Default: the study's, or brute-force.")
  private List<String> algorithms = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "D",
      description =
          "uniform, clusters, surface, duplicates, away, manifold, tight, stepped, heavy, galaxy, a set from 'data get', or a file as 'knn' reads it.")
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
      names = "--batch",
      split = ",",
      paramLabel = "B",
      description = "Sends kNN queries B at a time, and records the latency. Default: all at once.")
  private List<String> batch = new ArrayList<>();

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
      description =
          "An algorithm's parameter, and the values to sweep. recall=0.9 tunes an index's effort.")
  private List<String> params = new ArrayList<>();

  @Option(
      names = "--device-memory",
      split = ",",
      paramLabel = "SIZE",
      description = DeviceParameters.MEMORY_FLAG)
  private List<String> deviceMemory = new ArrayList<>();

  Sweep toSweep(List<String> backends) {
    Map<String, List<String>> values = ParamFlags.parse(params);
    if (!deviceMemory.isEmpty()) {
      values.put(DeviceParameters.MEMORY.name(), deviceMemory);
    }
    // A comma separates sources, unless it is part of a file's name.
    List<String> sources =
        data.stream()
            .flatMap(
                item ->
                    Files.exists(Path.of(item)) ? Stream.of(item) : Arrays.stream(item.split(",")))
            .toList();
    return new Sweep(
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
        batch,
        threads,
        values,
        null);
  }
}
