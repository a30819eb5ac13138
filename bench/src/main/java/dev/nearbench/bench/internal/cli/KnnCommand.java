package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Columns;
import dev.nearbench.bench.internal.data.PointFile;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "knn",
    description = {
      "Finds each query's k nearest points, and writes CSV: query,rank,id,distance.",
      "Queries, ranks and ids count from 0. With no QUERIES, finds each point's nearest other points."
    },
    footer = {
      "  nearbench knn points.csv queries.csv -k 10",
      "  nearbench knn cities.csv -k 3 --columns x,y --out nearest.csv",
      "  nearbench knn base.fvecs query.fvecs -k 100 --metric cosine --backend cuda"
    })
final class KnnCommand extends Subcommand {
  @Parameters(
      arity = "1..2",
      paramLabel = "DATA [QUERIES]",
      hideParamSyntax = true,
      description = "Delimited text, fvecs or ivecs.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-k", "--k"},
      required = true,
      paramLabel = "K",
      description = "The neighbours to find for each query.")
  private int k;

  @Option(names = "--algorithm", paramLabel = "A", description = "Default: the fastest exact one.")
  private String algorithm = "brute-force";

  @Option(
      names = "--metric",
      paramLabel = "M",
      description = "l2 (default), l1, linf, cosine, or lP such as l3.")
  private String metric = "l2";

  @Option(
      names = "--backend",
      paramLabel = "B",
      description = "Default: cuda, else an OpenCL GPU, else cpu-parallel.")
  private @Nullable String backend;

  @Option(
      names = "--param",
      split = ",",
      paramLabel = "name=v",
      description = "A parameter of the algorithm.")
  private List<String> params = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "The coordinates in both files: names, or numbers and ranges from 1.")
  private String columns = "";

  @Option(
      names = "--header",
      description = "Takes each file's first line as a header, even if it is all numbers.")
  private boolean header;

  @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
  private @Nullable Path out;

  @Override
  public Integer call() throws IOException {
    Metric chosen = Metric.parse(metric);
    BackendOptions options =
        DeviceParameters.options(0, ParamFlags.single(params, Catalog.algorithm(algorithm)));
    if (out != null) {
      ResultFile.check(out, files);
    }
    List<Points> points = readPoints();
    Points data = points.get(0);
    Neighbors found;
    try (Backend opened =
            backend == null ? Backends.best(options) : Backends.open(backend, options);
        KnnIndex index = KnnFamily.build(opened, algorithm, data, chosen)) {
      found = points.size() == 2 ? index.search(points.get(1), k) : index.selfJoin(k);
      err()
          .println(
              algorithm
                  + " on "
                  + opened.name()
                  + " ("
                  + opened.device().name()
                  + "): n="
                  + data.size()
                  + " queries="
                  + found.queries()
                  + " dim="
                  + data.dim());
    }
    if (out == null) {
      write(found, out());
    } else {
      ResultFile.write(out, writer -> write(found, writer));
    }
    return 0;
  }

  private List<Points> readPoints() {
    List<PointFile> read = new ArrayList<>();
    for (Path file : files) {
      PointFile content = PointFile.read(file, new Columns(columns, header));
      if (content.mayStartWithHeader()) {
        err()
            .println(
                file
                    + " starts with 0, 1, ..: that is read as a point. If it is a header, add --header.");
      }
      read.add(content);
    }
    PointFile data = read.get(0);
    PointFile queries = read.get(read.size() - 1);
    if (queries.points().dim() != data.points().dim()) {
      throw new IllegalArgumentException(
          files.get(0)
              + " has "
              + data.points().dim()
              + " columns, but "
              + files.get(1)
              + " has "
              + queries.points().dim()
              + "; choose the coordinates with --columns");
    }
    if (!queries.names().equals(data.names())
        && Set.copyOf(queries.names()).equals(Set.copyOf(data.names()))) {
      throw new IllegalArgumentException(
          "the two files have their columns in different orders; name them with --columns");
    }
    return read.stream().map(PointFile::points).toList();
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
