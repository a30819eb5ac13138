package dev.nearbench.spark.internal.job;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.spark.SparkPeaks;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "cluster",
    description =
        "Clusters points around the peaks of their density, and writes id,cluster,halo,rho,delta.",
    footer = {
      "  cluster points.csv --clusters 7 --out labels.csv",
      "  cluster trips.parquet --columns x,y --kernel cutoff --cutoff 25 --out labels"
    })
final class ClusterCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DATA", description = PointFlags.FORMATS)
  private String data = "";

  @Option(
      names = "--cutoff",
      paramLabel = "DC",
      description = "Default: the distance that 2%% of all pairs are within.")
  private @Nullable Float cutoff;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description = "l2, or haversine, in metres. " + PointFlags.DEFAULT_METRIC)
  private @Nullable String metric;

  @Option(names = "--kernel", paramLabel = "K", description = "gaussian (default) or cutoff.")
  private Density.Kernel kernel = Density.Kernel.GAUSSIAN;

  @Option(
      names = "--clusters",
      paramLabel = "C",
      description = "Takes the C largest rho * delta as centres.")
  private @Nullable Integer clusters;

  @Option(
      names = "--min-rho",
      paramLabel = "R",
      description = "Takes as centres the points above R and D.")
  private @Nullable Float minRho;

  @Option(names = "--min-delta", paramLabel = "D", description = "See --min-rho.")
  private @Nullable Float minDelta;

  @Mixin private ResultFlags result = new ResultFlags();
  @Mixin private PointFlags input = new PointFlags();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    Centres rule = rule();
    Density shape = kernel == Density.Kernel.CUTOFF ? Density.CUTOFF : Density.GAUSSIAN;
    Density density = cutoff == null ? shape : shape.withCutoff(cutoff);
    Optional<Metric> given = Optional.ofNullable(metric).map(Metric::parse);
    PointFlags.Tables tables = input.read(result.open(), List.of(data), given);
    try (SparkPeaks peaks =
        SparkPeaks.of(tables.points().get(0), density.withMetric(tables.metric()))) {
      result.write(
          peaks.cluster(rule).withColumn("halo", new Column("halo").cast(DataTypes.IntegerType)));
      spec.commandLine().getErr().println("dc=" + peaks.cutoff());
      if (rule instanceof Centres.Automatic) {
        spec.commandLine()
            .getErr()
            .println("The number of clusters was chosen automatically. Set it with --clusters.");
      }
    }
    return 0;
  }

  private Centres rule() {
    if (minRho == null && minDelta == null) {
      return clusters == null ? Centres.automatic() : Centres.count(clusters);
    } else if (minRho == null || minDelta == null || clusters != null) {
      throw new IllegalArgumentException(
          "give either --clusters, or both --min-rho and --min-delta");
    }
    return Centres.above(minRho, minDelta);
  }
}
