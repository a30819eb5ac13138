package dev.nearbench.spark.internal.job;

import dev.nearbench.Metric;
import dev.nearbench.io.internal.cli.MetricFlags;
import dev.nearbench.spark.SparkKnn;
import dev.nearbench.spark.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "knn",
    description = "Finds each query's exact nearest neighbours, and writes query,rank,id,distance.",
    footer = {
      "  knn points.csv -k 10 --out neighbours.csv",
      "  knn items.parquet users.parquet --columns embedding --metric cosine -k 5 --out picks"
    })
final class KnnCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DATA", description = PointFlags.FORMATS)
  private String data = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERIES",
      description = "Default: the data, where no point finds itself.")
  private @Nullable String queries;

  @Option(
      names = "-k",
      required = true,
      paramLabel = "K",
      description = "The neighbours of each query.")
  private int k;

  @Mixin private MetricFlags metric = new MetricFlags();
  @Mixin private ResultFlags result = new ResultFlags();
  @Mixin private PointFlags input = new PointFlags();

  @Override
  public Integer call() throws IOException {
    Optional<Metric> given = metric.given();
    PointFlags.Tables tables =
        input.read(result.open(), queries == null ? List.of(data) : List.of(data, queries), given);
    List<Vectors> points = tables.points();
    result.write(
        queries == null
            ? SparkKnn.selfJoin(points.get(0), k, tables.metric())
            : SparkKnn.join(points.get(0), points.get(1), k, tables.metric()));
    return 0;
  }
}
