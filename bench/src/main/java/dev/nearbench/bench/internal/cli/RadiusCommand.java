package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.write.ResultTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "radius",
    description = {
      "Finds all points within a distance of each query, nearest first, and writes CSV: query,id,distance.",
      "Queries and ids count from 0. With no QUERIES, finds the other points around each point."
    },
    footer = {
      "  nearbench radius points.csv queries.csv -r 0.5",
      "  nearbench radius scan.ply -r 0.002 --algorithm r-tree --out pairs.csv"
    })
final class RadiusCommand extends SearchCommand {
  private static final int FIRST_BATCH = 1024;

  @Option(
      names = {"-r", "--radius"},
      required = true,
      paramLabel = "R",
      description = "A distance, not its square. A point at exactly R is inside.")
  private String radius = "";

  @Override
  Family family() {
    return new RadiusFamily();
  }

  @Override
  void search(Backend backend, Choice choice, Dataset input) throws IOException {
    Points data = input.data().points();
    float reach = Quantities.distance("-r", radius);
    for (String name : List.of("radius", "result")) {
      if (choice.params().containsKey(name)) {
        throw new IllegalArgumentException("the parameter '" + name + "' is only for 'bench'");
      }
    }
    try (RadiusIndex index =
        RadiusFamily.build(backend, choice.algorithm(), choice.params(), data, input.metric())) {
      Points centres = input.queries().orElse(data);
      int copies = input.queries().isPresent() ? 1 : 2;
      long pairs = (long) data.size() * centres.size();
      if (pairs > Checks.MAX_ARRAY || !Heap.holds((double) Long.BYTES * pairs * copies)) {
        long matches = countMatches(index, centres, reach);
        Heap.check(
            matches + " matches",
            (double) Long.BYTES * matches * copies,
            ", or use a smaller radius");
      }
      write(
          ResultTable.of(
              input.queries().isPresent()
                  ? index.within(centres, reach)
                  : index.selfWithin(reach)));
    }
  }

  /**
   * Counts in growing batches, and refuses as soon as the matches are more than a result holds. So
   * a radius that is far too large costs little more than counting that many.
   */
  private static long countMatches(RadiusIndex index, Points queries, float radius) {
    float[] coordinates = SourcePoints.arrayOf(queries);
    int dim = queries.dim();
    // A batch would name a bad row by its place in the batch.
    CoordinateChecks.check(coordinates, dim, index.metric(), "queries", row -> row);
    long matches = 0;
    for (int first = 0, count; first < queries.size(); first += count) {
      count = Math.min(queries.size() - first, Math.max(FIRST_BATCH, first / 2));
      Points batch =
          Points.of(Arrays.copyOfRange(coordinates, first * dim, (first + count) * dim), dim);
      matches += IntStream.of(index.countWithin(batch, radius)).asLongStream().sum();
      ScoredIdLists.checkedTotal(matches);
    }
    return matches;
  }
}
