package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SearchOptions;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.range.ScoredIdLists;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.write.ResultTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

  /** A candidate's key, and then its id and float64 score. */
  private static final int FLOAT64_MATCH_BYTES = 20;

  @Option(
      names = {"-r", "--radius"},
      required = true,
      paramLabel = "R",
      description = "A distance, not its square. A point at exactly R is inside.")
  private String radius = "";

  @Option(names = "--count", description = "Writes query,count instead of the matches.")
  private boolean count;

  @Override
  Family family() {
    return new RadiusFamily();
  }

  @Override
  void search(Backend backend, Choice choice, Dataset input, SearchOptions options)
      throws IOException {
    double reach = Quantities.preciseDistance("-r", radius);
    for (String name : List.of("radius", "result")) {
      if (choice.params().containsKey(name)) {
        throw new IllegalArgumentException("the parameter '" + name + "' is only for 'bench'");
      }
    }
    Points data = indexed(input, true);
    Optional<Points> queries = input.queries();
    try (RadiusIndex index =
        RadiusFamily.build(backend, choice.algorithm(), choice.params(), data, input.metric())) {
      if (count) {
        write(
            ResultTable.ofCounts(
                queries.isPresent()
                    ? index.countWithin(queries.get(), reach, options)
                    : index.selfCountWithin(reach, options),
                sources(data, queries)));
        return;
      }
      checkMatchesFit(
          backend,
          index,
          data,
          queries.orElse(data),
          batch -> index.countWithin(batch, reach, options));
      write(
          ResultTable.of(
              queries.isPresent()
                  ? index.within(queries.get(), reach, options)
                  : index.selfWithin(reach, options),
              sources(data, queries)));
    }
  }

  /**
   * Counts in growing batches, and refuses as soon as the matches are more than a result holds. So
   * a radius that is far too large costs little more than counting that many.
   */
  private static void checkMatchesFit(
      Backend backend,
      RadiusIndex index,
      Points data,
      Points queries,
      Function<Points, int[]> counter) {
    boolean float64 = Float64Metric.isNeeded(SourcePoints.of(data).sharedRows(), index.metric());
    double bytesEach = float64 ? FLOAT64_MATCH_BYTES : Long.BYTES;
    long pairs = (long) data.size() * queries.size();
    if (pairs <= Checks.MAX_ARRAY && Heap.holds(bytesEach * pairs)) {
      return;
    }
    // A batch would name a bad row by its place in the batch.
    RowSource rows = SourcePoints.of(queries).sharedRows();
    if (float64) {
      new Float64Metric(index.metric(), rows.dim())
          .prepareOnHeap(StandardBackend.of(backend).workers(), rows, "queries");
    } else {
      CoordinateChecks.check(rows.array(), rows.dim(), index.metric(), "queries", row -> row);
    }
    long matches = 0;
    for (int first = 0, length; first < queries.size(); first += length) {
      length = Math.min(queries.size() - first, Math.max(FIRST_BATCH, first / 2));
      Points batch =
          new SourcePoints(
              rows.select(IntStream.range(first, first + length).toArray()), RowMetadata.NONE);
      matches += IntStream.of(counter.apply(batch)).asLongStream().sum();
      ScoredIdLists.checkedTotal(matches);
    }
    Heap.check(matches + " matches", bytesEach * matches, ", or use a smaller radius or --count");
  }
}
