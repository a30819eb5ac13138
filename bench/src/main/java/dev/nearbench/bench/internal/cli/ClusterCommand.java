package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.peaks.ClusterPlots;
import dev.nearbench.bench.internal.peaks.PeaksFamily;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.io.internal.cli.ClusterFlags;
import dev.nearbench.io.internal.read.Columns;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.DistanceRows;
import dev.nearbench.io.internal.read.FileFormats;
import dev.nearbench.io.internal.write.ResultTable;
import dev.nearbench.reports.internal.charts.ChartFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cluster",
    description = {
      "Clusters points around the peaks of their density, and writes CSV: id,cluster,halo,rho,delta.",
      "Ids and clusters count from 0. Unless told otherwise, it chooses the number of clusters."
    },
    footer = {
      "  nearbench cluster points.csv --plot plots",
      "  nearbench cluster iris.csv --columns 1-4 --min-rho 2 --min-delta 2",
      "  nearbench cluster scan.ply --kernel cutoff --cutoff 0.002 --clusters 10 --out labels.csv",
      "  nearbench cluster pairs.dat --distances --clusters 2"
    })
final class ClusterCommand extends PointsCommand {
  @Parameters(paramLabel = "DATA", description = FileFormats.SUMMARY)
  private Path file = Path.of("");

  @Mixin private ClusterFlags clustering = new ClusterFlags();

  @Option(
      names = "--distances",
      description = "DATA has rows of 'i j distance', with i and j from 1.")
  private boolean distances;

  @Option(
      names = "--plot",
      paramLabel = "DIR",
      description = "Draws the decision graph and the clusters there.")
  private @Nullable Path plots;

  @Override
  public Integer call() throws IOException {
    Choice choice =
        choose(
            new PeaksFamily(),
            distances
                ? List.of(PeaksFamily.MATRIX)
                : List.of(PeaksFamily.PLAIN, PeaksFamily.MATRIX));
    if (distances && !choice.algorithm().equals(PeaksFamily.MATRIX)) {
      throw new IllegalArgumentException(
          choice.algorithm()
              + " needs coordinates; use "
              + PeaksFamily.MATRIX
              + " with --distances");
    }
    Map<String, String> params = withFlags(choice.params());
    Centres rule = clustering.centres(Optional.ofNullable(params.get(PeaksFamily.CLUSTERS.name())));
    Optional<Metric> given = clustering.metric();
    if (distances && given.isPresent()) {
      throw new IllegalArgumentException("--distances gives the distances; leave out --metric");
    }
    if (plots != null) {
      Files.createDirectories(plots);
    }
    checkOutput(List.of(file));
    Columns columns = distances ? columns().forPairs() : columns();
    Dataset input =
        Dataset.load(file, Optional.empty(), columns, Optional.of(Metric.L2), err()::println);
    PairDistances pairs = distances ? DistanceRows.of(file, input.data().points()) : null;
    Points data = input.data().points();
    Metric between = Dataset.metricFor(input.data(), columns, given);
    boolean tree =
        choice.algorithm().equals(PeaksFamily.PLAIN) && data.dim() <= PeaksPhases.MAX_TREE_DIM;
    PassProgress progress =
        new PassProgress(err(), hint(tree, PeaksFamily.density(params)), System::nanoTime);
    try (Backend backend =
            open(
                choice,
                pairs == null
                    ? "n=" + data.size() + " dim=" + data.dim() + " metric=" + between
                    : "n=" + pairs.size(),
                options -> options.withListener(progress));
        DensityPeaks peaks =
            pairs == null
                ? PeaksFamily.graph(backend, choice.algorithm(), params, data, between)
                : backend.densityPeaksMatrix(
                    pairs, PeaksFamily.density(params), PeaksFamily.STREAMS.countIn(params))) {
      Clusters found = peaks.cluster(rule);
      float[] rho = peaks.rho();
      float[] delta = peaks.delta();
      summarise(peaks, found, rule);
      write(ResultTable.of(found, rho, delta, input.data().metadata()));
      return plots == null ? 0 : draw(new ClusterPlots(rho, delta, found), input, pairs, plots);
    }
  }

  private void summarise(DensityPeaks peaks, Clusters found, Centres rule) {
    err()
        .println(
            "dc="
                + peaks.cutoff()
                + " clusters="
                + found.count()
                + " halo="
                + IntStream.range(0, peaks.size()).filter(found::isHalo).count());
    if (rule instanceof Centres.Automatic) {
      err()
          .println(
              "The number of clusters was chosen automatically. Set it with --clusters, or check it with --plot.");
    }
  }

  /** Says how a long run could be shorter. Only a tree skips the pairs that are far apart. */
  private static String hint(boolean tree, Density density) {
    if (density.cutoff().isPresent()) {
      String kernel = density.kernel() == Density.Kernel.CUTOFF ? "" : ", or --kernel cutoff,";
      return tree ? "A smaller --cutoff" + kernel + " would be quicker." : "";
    }
    return tree
        ? "The default cutoff takes in 2% of all pairs, so the time grows with the square of n. Give --cutoff, a distance that holds a few hundred neighbours, for a far quicker run."
        : "Giving --cutoff would save the two or more passes that find the default one.";
  }

  private Map<String, String> withFlags(Map<String, String> given) {
    Map<String, String> params = new TreeMap<>(given);
    add(params, PeaksFamily.CUTOFF, clustering.cutoff());
    add(params, PeaksFamily.KERNEL, clustering.kernel());
    add(params, PeaksFamily.CLUSTERS, clustering.clusters());
    return params;
  }

  private static void add(Map<String, String> params, Parameter parameter, Optional<String> flag) {
    if (flag.isPresent()
        && params.put(parameter.name(), parameter.canonical().apply(flag.get())) != null) {
      throw new IllegalArgumentException(
          "--" + parameter.name() + " is also in --param; give it once");
    }
  }

  private int draw(ClusterPlots drawn, Dataset input, @Nullable PairDistances pairs, Path folder)
      throws IOException {
    if (!ChartFiles.canDraw()) {
      err()
          .println(
              "nearbench: Java cannot draw text here, so there are no plots. Fix: "
                  + ChartFiles.FONTS
                  + ".");
      return Nearbench.FAILURE;
    }
    if (pairs == null) {
      drawn.write(input, folder);
    } else {
      drawn.write(pairs, folder);
    }
    err().println("Plots: " + folder.toAbsolutePath().normalize());
    return 0;
  }
}
