package dev.nearbench.spark.internal.job;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.io.internal.cli.ClusterFlags;
import dev.nearbench.spark.SparkPeaks;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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

  @Mixin private ClusterFlags clustering = new ClusterFlags();
  @Mixin private ResultFlags result = new ResultFlags();
  @Mixin private PointFlags input = new PointFlags();

  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    Centres rule = clustering.centres();
    Density density = clustering.density();
    Optional<Metric> given = clustering.metric();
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
}
