package dev.nearbench.bench.internal.cli;

import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.SearchOptions;
import dev.nearbench.internal.BadRowException;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.metric.CoordinateChecks;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.internal.search.CheckedKnnIndex;
import dev.nearbench.internal.search.NeighborsView;
import java.util.Optional;

/**
 * The search of {@code knn}, in parts of consecutive queries whose neighbours fit the heap.
 *
 * @param queries none for a self-join
 */
record KnnParts(
    KnnIndex index, Points data, Optional<Points> queries, int k, SearchOptions options) {
  int total() {
    return queries.orElse(data).size();
  }

  /** Returns the most queries of a part. If that makes several parts, it checks all the queries. */
  int plan() {
    // The index refuses such a k, in its own words.
    if (k < 1 || k >= index.size() + (queries.isPresent() ? 1 : 0)) {
      return total();
    }
    if ((long) total() * k > SearchCommand.maxResultRows(total())) {
      CheckedKnnIndex.checkResultSize(total(), k);
    }
    int maxPart = Math.max(1, SearchCommand.maxPartValues() / Math.max(k + 1, data.dim()));
    if (total() > maxPart) {
      queries.ifPresent(all -> check(all, maxPart));
    }
    return maxPart;
  }

  Neighbors search(int first, int count) {
    if (queries.isPresent()) {
      return search(queries.get(), first, count, k);
    }
    if (count == data.size()) {
      return index.selfJoin(k, options);
    }
    options.allowed().ifPresent(ids -> CheckedKnnIndex.checkAllowed(k, ids.cardinality(), true));
    // A view hides the id that equals its query's number, which here counts from the part's start.
    Neighbors others = new NeighborsView(search(data, first, count, k + 1), id -> id - first, true);
    return new NeighborsView(others, id -> id + first, false);
  }

  private Neighbors search(Points all, int first, int count, int listed) {
    return BadRowException.numberingFrom(
        0, first, () -> index.search(SourcePoints.slice(all, first, count), listed, options));
  }

  /** Refuses a bad query before any part reaches standard output, which cannot be taken back. */
  private void check(Points all, int maxPart) {
    Metric metric = index.metric();
    boolean float64 =
        SourcePoints.isFloat64(all) || Float64Metric.isNeeded(SourcePoints.rowsOf(data), metric);
    try (Workers workers = new Workers(1, Optional.empty())) {
      for (long first = 0; first < all.size(); first += maxPart) {
        RowSource rows =
            SourcePoints.rowsOf(all).slice(first, (int) Math.min(maxPart, all.size() - first));
        BadRowException.numberingFrom(
            first,
            () -> {
              if (float64) {
                return new Float64Metric(metric, rows.dim())
                    .prepareOnHeap(workers, rows, "queries");
              }
              CoordinateChecks.check(rows.array(), rows.dim(), metric, "queries", row -> row);
              return rows;
            });
      }
    }
  }
}
