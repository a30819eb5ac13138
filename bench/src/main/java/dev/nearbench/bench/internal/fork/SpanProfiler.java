package dev.nearbench.bench.internal.fork;

import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Reports to JMH, for each iteration, the median time of each span over that iteration's calls. */
public final class SpanProfiler implements InternalProfiler {
  private static final String SEPARATOR = "/";

  /** Static, since JMH creates the profiler and the benchmark with no reference to each other. */
  private static final Map<String, List<Double>> CALLS_MS = new ConcurrentHashMap<>();

  /** The times of single batches, by their label up to the phase. */
  private static final Map<String, List<Double>> BATCHES_MS = new ConcurrentHashMap<>();

  /** Returns what starts the labels of one of a fork's tasks. */
  public static String prefix(int task, int tasks) {
    return tasks == 1 ? "" : "setting-" + (task + 1) + SEPARATOR;
  }

  /** Takes the times of one call, and if {@code batched} those of its batches too. */
  static void add(String prefix, String scope, Stopwatch call, boolean batched) {
    String start = prefix + scope + SEPARATOR;
    call.phasesMs()
        .forEach(
            (phase, ms) ->
                CALLS_MS.computeIfAbsent(start + phase, label -> new ArrayList<>()).add(ms));
    if (batched) {
      BATCHES_MS.computeIfAbsent(start, label -> new ArrayList<>()).addAll(call.queriesMs());
    }
  }

  /** Returns the span that a secondary result stands for, if it is one of a task's. */
  public static Optional<Span> spanOf(String label, String prefix) {
    return Stream.of(Span.RESIDENT, Span.END_TO_END)
        .filter(scope -> label.startsWith(prefix + scope + SEPARATOR))
        .map(scope -> new Span(label.substring((prefix + scope + SEPARATOR).length()), scope))
        .findFirst();
  }

  @Override
  public String getDescription() {
    return "The time of each phase in each scope";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    CALLS_MS.clear();
    BATCHES_MS.clear();
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    List<ScalarResult> results = new ArrayList<>();
    CALLS_MS.forEach((label, times) -> results.add(result(label, Estimate.of(times).median())));
    BATCHES_MS.forEach(
        (start, times) -> {
          Collections.sort(times);
          results.add(result(start + Span.P50, Estimate.of(times).median()));
          results.add(
              result(start + Span.P99, times.get((int) Math.ceil(0.99 * times.size()) - 1)));
        });
    return results;
  }

  private static ScalarResult result(String label, double ms) {
    return new ScalarResult(label, ms, "ms", AggregationPolicy.AVG);
  }
}
