package dev.nearbench.bench.internal.fork;

import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Span;
import java.util.ArrayList;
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

  static void add(Span span, double millis) {
    CALLS_MS
        .computeIfAbsent(span.scope() + SEPARATOR + span.phase(), label -> new ArrayList<>())
        .add(millis);
  }

  /** Returns the span that a secondary result stands for, unless it is another profiler's. */
  public static Optional<Span> spanOf(String label) {
    return Stream.of(Span.RESIDENT, Span.END_TO_END)
        .filter(scope -> label.startsWith(scope + SEPARATOR))
        .map(scope -> new Span(label.substring(scope.length() + SEPARATOR.length()), scope))
        .findFirst();
  }

  @Override
  public String getDescription() {
    return "The time of each phase in each scope";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    CALLS_MS.clear();
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return CALLS_MS.entrySet().stream()
        .map(
            span ->
                new ScalarResult(
                    span.getKey(),
                    Estimate.of(span.getValue()).median(),
                    "ms",
                    AggregationPolicy.AVG))
        .toList();
  }
}
