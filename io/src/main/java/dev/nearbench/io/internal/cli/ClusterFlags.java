package dev.nearbench.io.internal.cli;

import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.internal.text.Spelling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a clustering's density and centres. */
public final class ClusterFlags {
  private static final String AUTO = "auto";

  @Option(
      names = "--cutoff",
      paramLabel = "DC",
      description = "Default: the distance that 2%% of all pairs are within.")
  private @Nullable String cutoff;

  @Option(names = "--kernel", paramLabel = "K", description = "gaussian (default) or cutoff.")
  private @Nullable String kernel;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "l2, or haversine, in metres. Default: haversine for latitude and longitude, else l2.")
  private @Nullable String metric;

  @Option(
      names = "--clusters",
      paramLabel = "C",
      description = "Takes the C largest rho * delta as centres.")
  private @Nullable String clusters;

  @Option(
      names = "--min-rho",
      paramLabel = "R",
      description = "Takes as centres the points above R and D.")
  private @Nullable Float minRho;

  @Option(names = "--min-delta", paramLabel = "D", description = "See --min-rho.")
  private @Nullable Float minDelta;

  /** Returns the text of --cutoff, for a command that merges it with other settings. */
  public Optional<String> cutoff() {
    return Optional.ofNullable(cutoff);
  }

  /** Returns the text of --kernel. */
  public Optional<String> kernel() {
    return Optional.ofNullable(kernel);
  }

  /** Returns the text of --clusters. */
  public Optional<String> clusters() {
    return Optional.ofNullable(clusters);
  }

  /** Returns the metric if one was given, and refuses one that clustering does not serve. */
  public Optional<Metric> metric() {
    return Optional.ofNullable(metric)
        .map(name -> Density.GAUSSIAN.withMetric(Metric.parse(name)).metric());
  }

  /** Returns the kernel and the cutoff. The metric is left as L2, since the data may decide it. */
  public Density density() {
    return density(kernel().orElse("gaussian"), cutoff().orElse(AUTO));
  }

  /** Reads a kernel's name, and a cutoff or {@code auto}. */
  public static Density density(String kernel, String cutoff) {
    String name = Spelling.oneOf("kernel", kernel, List.of("gaussian", "cutoff"));
    Density density = name.equals("cutoff") ? Density.CUTOFF : Density.GAUSSIAN;
    return cutoff.equals(AUTO)
        ? density
        : density.withCutoff(Quantities.distance("cutoff", cutoff));
  }

  /** Reads a number of clusters, or {@code auto}. */
  public static Centres countedCentres(String count) {
    return count.equals(AUTO)
        ? Centres.automatic()
        : Centres.count(Quantities.count("clusters", count));
  }

  /** Returns the rule that chooses the centres. */
  public Centres centres() {
    return centres(clusters());
  }

  /** Returns the rule that chooses the centres, with a count in the place of --clusters. */
  public Centres centres(Optional<String> count) {
    if (minRho == null && minDelta == null) {
      return countedCentres(count.orElse(AUTO));
    }
    if (minRho == null || minDelta == null || count.isPresent()) {
      throw new IllegalArgumentException(
          "give either --clusters, or both --min-rho and --min-delta");
    }
    return Centres.above(minRho, minDelta);
  }
}
