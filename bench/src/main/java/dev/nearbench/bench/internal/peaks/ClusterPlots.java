package dev.nearbench.bench.internal.peaks;

import dev.nearbench.Clusters;
import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.conformance.internal.support.Float64Distances;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.ColumnNames;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.read.PointFile;
import dev.nearbench.reports.internal.charts.Scatter;
import dev.nearbench.reports.internal.model.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays a clustering out for its two charts. */
public final class ClusterPlots {
  /** More marks than this would hide each other. The peaks and centres are drawn besides. */
  private static final int MAX_MARKS = 10_000;

  private static final int MAX_PEAKS = 1000;

  private final float[] rho;
  private final float[] delta;
  private final Clusters clusters;
  private final int[] shown;

  /** A distance between two ids. */
  private interface Distance {
    double of(int one, int other);
  }

  public ClusterPlots(float[] rho, float[] delta, Clusters clusters) {
    this.rho = rho;
    this.delta = delta;
    this.clusters = clusters;
    IntStream some =
        rho.length <= MAX_MARKS
            ? IntStream.range(0, rho.length)
            : new SplittableRandom(0).ints(MAX_MARKS, 0, rho.length);
    shown =
        Stream.of(
                some,
                greatest(id -> delta[id]),
                greatest(id -> (double) rho[id] * delta[id]),
                IntStream.of(clusters.centres()))
            .flatMapToInt(ids -> ids)
            .distinct()
            .toArray();
  }

  /** A sample would miss the peaks, which are what the decision graph is for. */
  private IntStream greatest(IntToDoubleFunction measure) {
    double[] ascending = IntStream.range(0, rho.length).mapToDouble(measure).sorted().toArray();
    double bar = ascending[Math.max(0, rho.length - 1 - MAX_PEAKS)];
    return IntStream.range(0, rho.length).filter(id -> measure.applyAsDouble(id) > bar);
  }

  /** Draws points by their coordinates, or if they have more than two, by a projection. */
  public void write(Dataset input, Path folder) throws IOException {
    PointFile file = input.data();
    int dim = file.points().dim();
    double[] rows = SourcePoints.doublesOf(file.points());
    if (dim > 2) {
      writeProjected(
          new Float64Distances(file.points(), file.points(), Metric.L2)::distance, folder);
      return;
    }
    List<String> names = file.names().isEmpty() ? List.of("x", "y") : file.names();
    // A map has the longitude across.
    int across = ColumnNames.latitudeAndLongitude(names) ? 1 : 0;
    write(
        scatter(
            names.get(across),
            dim == 1 ? "rho" : names.get(1 - across),
            id -> rows[id * dim + across],
            id -> dim == 1 ? rho[id] : rows[id * dim + 1 - across]),
        folder);
  }

  public void write(PairDistances distances, Path folder) throws IOException {
    writeProjected(distances::distance, folder);
  }

  /** FastMap (Faloutsos and Lin): each axis runs between two objects that lie far apart. */
  private void writeProjected(Distance distance, Path folder) throws IOException {
    Distance squared = (one, other) -> Math.pow(distance.of(one, other), 2);
    IntToDoubleFunction x = axis(squared);
    IntToDoubleFunction y =
        axis(
            (one, other) ->
                squared.of(one, other)
                    - Math.pow(x.applyAsDouble(one) - x.applyAsDouble(other), 2));
    write(scatter("first axis of the projection", "second axis", x, y), folder);
  }

  private IntToDoubleFunction axis(Distance squared) {
    int start = farthest(shown[0], squared);
    int end = farthest(start, squared);
    double length = squared.of(start, end);
    return id ->
        length > 0
            ? (squared.of(start, id) + length - squared.of(end, id)) / 2 / Math.sqrt(length)
            : 0;
  }

  private int farthest(int from, Distance distance) {
    return IntStream.of(shown)
        .reduce(from, (best, id) -> distance.of(from, id) > distance.of(from, best) ? id : best);
  }

  private void write(Scatter map, Path folder) throws IOException {
    Files.createDirectories(folder);
    scatter("rho", "delta", id -> rho[id], id -> delta[id]).write(folder, "decision-graph");
    map.write(folder, "clusters");
  }

  private Scatter scatter(
      String xTitle, String yTitle, IntToDoubleFunction x, IntToDoubleFunction y) {
    int[] centres = clusters.centres();
    List<Scatter.Mark> marks = new ArrayList<>();
    for (int id : shown) {
      int label = clusters.label(id);
      Scatter.Kind kind =
          centres[label] == id
              ? Scatter.Kind.CENTRE
              : clusters.isHalo(id) ? Scatter.Kind.HALO : Scatter.Kind.CORE;
      marks.add(new Scatter.Mark(x.applyAsDouble(id), y.applyAsDouble(id), label, kind));
    }
    String sample =
        shown.length < rho.length
            ? " (" + Formats.number(shown.length) + " of " + Formats.number(rho.length) + " points)"
            : "";
    return new Scatter(xTitle + sample, yTitle, marks);
  }
}
