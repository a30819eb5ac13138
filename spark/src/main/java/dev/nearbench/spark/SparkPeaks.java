package dev.nearbench.spark;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.peaks.BlockPeaks;
import dev.nearbench.spark.internal.rdd.Datasets;
import dev.nearbench.spark.internal.rdd.Settings;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;

/**
 * The decision graph of a data set, stored on the executors. Every term means what it does in
 * {@link DensityPeaks}, with ids in place of rows. Results come in no order.
 */
public final class SparkPeaks implements AutoCloseable {
  private final SparkSession session;
  private final BlockPeaks peaks;
  private volatile boolean closed;

  private SparkPeaks(SparkSession session, BlockPeaks peaks) {
    this.session = session;
    this.peaks = peaks;
  }

  /**
   * Computes dc, rho and delta, in the density's metric.
   *
   * @throws IllegalArgumentException if the data is empty, a row is bad, or dc is left to the 2%
   *     rule and all points are equal
   */
  public static SparkPeaks of(Vectors data, Density density) {
    SparkSession session = data.data().sparkSession();
    Settings settings = Settings.of(session);
    try (Input points = data.read("data", BlockMetric.of(density.metric()), settings)) {
      return new SparkPeaks(session, new BlockPeaks(points, density, settings.sizing()));
    }
  }

  /** Returns dc, as given or as the 2% rule found it. */
  public float cutoff() {
    return peaks.cutoff();
  }

  /**
   * Returns the columns {@code id}, {@code rho}, {@code delta} and {@code denser}: the id of the
   * nearest denser point, which is null for the densest.
   */
  public Dataset<Row> graph() {
    return Datasets.write(
        session,
        open().points(),
        "id bigint not null, rho float not null, delta float not null, denser bigint",
        point -> RowFactory.create(point.id(), point.rho(), point.delta(), point.denser()));
  }

  /**
   * Returns the columns {@code id}, {@code cluster}, {@code halo}, {@code rho} and {@code delta}.
   * Clusters are numbered from 0 in the order of their centres' ids.
   *
   * @throws IllegalArgumentException if the rule asks for more centres than points, or picks none
   */
  public Dataset<Row> cluster(Centres centres) {
    return Datasets.write(
        session,
        open().cluster(centres),
        "id bigint not null, cluster int not null, halo boolean not null, rho float not null, delta float not null",
        each ->
            RowFactory.create(
                each.point().id(),
                each.cluster(),
                each.halo(),
                each.point().rho(),
                each.point().delta()));
  }

  /** Frees the stored graph. A result that is used after this is computed again. */
  @Override
  public void close() {
    closed = true;
    peaks.close();
  }

  private BlockPeaks open() {
    if (closed) {
      throw new IllegalStateException("the decision graph is closed");
    }
    return peaks;
  }
}
