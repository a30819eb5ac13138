package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Matches;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SearchOptions;
import dev.nearbench.bench.internal.range.RadiusFamily;
import dev.nearbench.bench.internal.workload.Family;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.CheckedRangeIndex;
import dev.nearbench.internal.search.MatchesView;
import dev.nearbench.internal.text.Quantities;
import dev.nearbench.io.internal.read.Dataset;
import dev.nearbench.io.internal.write.ResultTable;
import dev.nearbench.io.internal.write.ResultWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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
      Points centres = queries.orElse(data);
      Search search = new Search(index, centres, queries.isEmpty(), reach, options);
      if (count) {
        write(ResultTable.ofCounts(search.counts(false), sources(data, queries)));
      } else if ((long) centres.size() * Math.max(data.size(), data.dim()) <= maxPartValues()) {
        write(ResultTable.of(search.matches(0, centres.size()), sources(data, queries)));
      } else {
        writeInParts(search, search.counts(true), sources(data, queries));
      }
    }
  }

  private void writeInParts(Search search, int[] counts, ResultTable.Sources sources)
      throws IOException {
    long total = IntStream.of(counts).asLongStream().sum();
    int dim = search.centres().dim();
    try (ResultWriter writer = new ResultWriter()) {
      for (int first = 0, end; first < counts.length; first = end) {
        long values = Math.max(dim, counts[first]);
        for (end = first + 1;
            end < counts.length && values + Math.max(dim, counts[end]) <= maxPartValues();
            end++) {
          values += Math.max(dim, counts[end]);
        }
        ResultTable.Part part = new ResultTable.Part(first, counts.length, total);
        if (!append(
            writer,
            ResultTable.of(search.matches(first, end - first), sources.forPart(part)),
            Map.of())) {
          return;
        }
      }
      writer.commit();
    }
  }

  /** The searches of consecutive queries, which in a self-join do not find themselves. */
  private record Search(
      RadiusIndex index, Points centres, boolean selfJoin, double reach, SearchOptions options) {
    Matches matches(int first, int length) {
      if (selfJoin && length == centres.size()) {
        return index.selfWithin(reach, options);
      }
      Matches found = inPart(first, length, part -> index.within(part, reach, options));
      return selfJoin
          ? new MatchesView(new MatchesView(found, id -> id - first, true), id -> id + first, false)
          : found;
    }

    /**
     * Counts each query's matches. If they are to be listed, it does so in growing parts, so that a
     * radius that is far too large is soon refused.
     */
    int[] counts(boolean forListing) {
      int[] counts = new int[centres.size()];
      int maxPart = Math.max(1, maxPartValues() / centres.dim());
      long limit = maxResultRows(counts.length);
      boolean cautious = forListing && (long) index.size() * counts.length > limit;
      long total = 0;
      for (int first = 0, length; first < counts.length; first += length) {
        length = Math.min(counts.length - first, maxPart);
        length = cautious ? Math.min(length, Math.max(FIRST_BATCH, first / 2)) : length;
        int[] found = inPart(first, length, part -> index.countWithin(part, reach, options));
        System.arraycopy(found, 0, counts, first, length);
        total += IntStream.of(found).asLongStream().sum();
        if (cautious && total > limit) {
          throw new IllegalArgumentException(
              "the queries have at least "
                  + total
                  + " matches, which is over "
                  + MAX_ROWS_PER_QUERY
                  + " for each; use a smaller radius, fewer queries or --count");
        }
      }
      if (selfJoin) {
        CheckedRangeIndex.subtractSelves(counts, options);
      }
      return counts;
    }

    private <T> T inPart(int first, int length, Function<Points, T> search) {
      return BadRowException.numberingFrom(
          0, first, () -> search.apply(SourcePoints.slice(centres, first, length)));
    }
  }
}
