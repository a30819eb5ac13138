package dev.nearbench.io.internal.cli;

import dev.nearbench.Metric;
import dev.nearbench.internal.text.Quantities;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a search's metric. */
public final class MetricFlags {
  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "l2, l1, linf, cosine, haversine, ip (for knn), or lP such as l3. Default: haversine for latitude and longitude, an HDF5 file's own, else l2.")
  private @Nullable String metric;

  @Option(
      names = "--period",
      paramLabel = "L[,L..]",
      description =
          "Searches in L2 in a periodic box: one length for all axes, or one for each; inf does not wrap.")
  private @Nullable String period;

  public Optional<Metric> given() {
    Optional<Metric> named = Optional.ofNullable(metric).map(Metric::parse);
    if (period == null) {
      return named;
    }
    if (!named.orElse(Metric.L2).equals(Metric.L2)) {
      throw new IllegalArgumentException(
          "--period measures in l2, not " + named.orElseThrow() + "; leave out --metric");
    }
    return Optional.of(
        Metric.periodic(
            Stream.of(period.split(",", -1))
                .mapToDouble(
                    length ->
                        length.strip().equalsIgnoreCase("inf")
                            ? Double.POSITIVE_INFINITY
                            : Quantities.preciseDistance("--period", length))
                .toArray()));
  }
}
