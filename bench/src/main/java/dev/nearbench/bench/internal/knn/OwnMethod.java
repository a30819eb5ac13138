package dev.nearbench.bench.internal.knn;

import static java.util.Objects.requireNonNull;

import dev.nearbench.Backend;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.PermutationIndex;
import dev.nearbench.Permutations;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.conformance.internal.permutation.PermutationModel;
import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.index.IndexType;
import dev.nearbench.reports.internal.model.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One of our indexes, built and searched through the public API. */
final class OwnMethod implements KnnMethod {
  private static final int CHECKED_PREFIXES = 200;
  private static final int MODELLED_QUERIES = 4;

  private final IndexType type;
  private final Metric metric;
  private final int k;
  private final IndexBuilder builder;

  /** A build includes the calibration for k neighbours, of an index that does that by itself. */
  OwnMethod(IndexType type, Metric metric, int k, Map<String, String> buildParams) {
    this.k = k;
    this.type = type;
    this.metric = metric;
    builder = new IndexBuilder(type, buildParams);
  }

  @Override
  public Index build(Backend backend, Points data, boolean resident, Stopwatch watch) {
    Optional<Gauges> gauges = StandardBackend.of(backend).gauges();
    long usedBefore = gauges.map(Gauges::usedBytes).orElse(0L);
    try (CallScope scope = new CallScope(backend, resident)) {
      Points placed = scope.placeData(data);
      KnnIndex index = watch.time(Span.BUILD, () -> builder.build(backend, data, placed, metric));
      watch.time(Span.BUILD, () -> type.effortOf(index, k));
      return new Built(backend, data, index, usedBefore);
    }
  }

  /** With no search parameter to sweep, building and searching are one call. */
  @Override
  public double maxRepeatedBuildMs() {
    return type.searchParameters().isEmpty() ? Double.POSITIVE_INFINITY : QUICK_BUILD_MS;
  }

  @Override
  public boolean hasResidentScope() {
    return true;
  }

  @Override
  public void close() {
    builder.close();
  }

  /** Refuses a search that another method would serve, whose time would get this one's name. */
  private void checkEffort(KnnIndex view, int neighbours) {
    int effort = type.effortOf(view, neighbours);
    if (effort > type.maxEffort()) {
      throw new UnsupportedOperationException(
          String.format(
              Locale.ROOT,
              "it needs %s=%d here, and above %d the library searches by brute force instead",
              type.effort().orElseThrow().name(),
              effort,
              type.maxEffort()));
    }
  }

  private final class Built implements Index {
    private final Backend backend;
    private final Points data;
    private final long usedBefore;
    private final CallScope onBackend;
    private final IdentityHashMap<QueryBatches, List<Points>> placed = new IdentityHashMap<>();
    private @Nullable KnnIndex index;
    private @Nullable Permutations table;

    Built(Backend backend, Points data, KnnIndex index, long usedBefore) {
      this.backend = backend;
      this.data = data;
      this.index = index;
      this.usedBefore = usedBefore;
      onBackend = new CallScope(backend, true);
    }

    @Override
    public Found search(Request request, boolean resident, Stopwatch watch) {
      int k = request.k();
      KnnIndex view = type.withSearchParameters(requireNonNull(index), request.params());
      checkEffort(view, k);
      List<Neighbors> parts = new ArrayList<>();
      if (resident) {
        for (Points batch : placed.computeIfAbsent(request.queries(), this::place)) {
          parts.add(onBackend.time(watch, Span.QUERY, () -> view.searchResident(batch, k)));
        }
      } else {
        for (Points batch : request.queries().batches()) {
          parts.add(watch.time(Span.QUERY, () -> view.search(batch, k)));
        }
      }
      Neighbors found = request.queries().join(parts);
      // The model ranks pivots by the metric itself, where the index ranks them by chords.
      return new Ranked(
          found,
          view instanceof PermutationIndex permutation && !Float64Metric.hasEmbedding(metric)
              ? againstModel(permutation, request.queries().all(), found)
              : () -> {});
    }

    @Override
    public int maxEffort() {
      return type.maxEffort();
    }

    @Override
    public void close() {
      onBackend.close();
      requireNonNull(index).close();
      index = null;
    }

    @Override
    public OptionalLong closeAndMeasure() {
      Optional<Gauges> gauges = StandardBackend.of(backend).gauges();
      if (StandardBackend.of(backend).group().size() > 1) {
        close();
        return OptionalLong.empty();
      }
      if (gauges.isEmpty()) {
        return HeapSize.freedBy(this::close);
      }
      onBackend.close();
      long bytes = gauges.get().usedBytes() - usedBefore;
      close();
      return OptionalLong.of(bytes);
    }

    private List<Points> place(QueryBatches queries) {
      return queries.batches().stream().map(onBackend::place).toList();
    }

    /** Returns a check of the index's prefixes and candidates, which can run once it is closed. */
    private Runnable againstModel(PermutationIndex view, Points queries, Neighbors found) {
      Permutations prefixes = table == null ? view.permutations() : table;
      table = prefixes;
      int candidates = view.candidates(found.k());
      return () -> {
        PermutationModel model = new PermutationModel(data, prefixes);
        model.checkPrefixes(CHECKED_PREFIXES);
        model.checkSearch(queries, found, candidates, MODELLED_QUERIES);
      };
    }
  }
}
