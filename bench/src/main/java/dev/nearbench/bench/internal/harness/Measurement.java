package dev.nearbench.bench.internal.harness;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.fork.ForkRequest;
import dev.nearbench.bench.internal.fork.SpanProfiler;
import dev.nearbench.bench.internal.meter.Ceilings;
import dev.nearbench.bench.internal.workload.CostEstimate;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;

/**
 * What the forks of one attempt at a cell gave.
 *
 * @param timings JMH's spans, without the named steps
 * @param notes one for each fork
 */
record Measurement(List<Timing> timings, List<ForkRequest.Notes> notes) {
  private static final List<String> PHASE_ORDER =
      List.of(
          Span.BUILD,
          Span.INSERT,
          Span.QUERY,
          Span.GRAPH,
          Span.ASSIGN,
          Span.TOTAL,
          Span.P50,
          Span.P99);

  /** Two times agree if they are within this factor, or differ by less than the timer's jitter. */
  private static final double AGREEMENT_FACTOR = 1.3;

  private static final double JITTER_MS = 0.02;

  /** Takes the results whose labels start with a prefix. */
  static Measurement of(RunResult result, String prefix, List<ForkRequest.Notes> notes) {
    List<Timing> timings = new ArrayList<>();
    for (String label : result.getSecondaryResults().keySet()) {
      SpanProfiler.spanOf(label, prefix)
          .ifPresent(
              span ->
                  timings.add(
                      new Timing(
                          span,
                          result.getBenchmarkResults().stream()
                              .map(fork -> iterations(fork, label))
                              .toList())));
    }
    timings.sort(
        comparing((Timing timing) -> timing.span().scope())
            .reversed()
            .thenComparing(timing -> PHASE_ORDER.indexOf(timing.span().phase())));
    return new Measurement(timings, notes);
  }

  /** Returns whether most forks came to a steady time before their iterations. */
  boolean warmedUp() {
    return 2 * notes.stream().filter(ForkRequest.Notes::warmedUp).count() > notes.size();
  }

  /** Returns the cell's result, which is {@code ok} or {@code unsteady}. */
  CellResult result(Cell cell, Machine machine) {
    List<Timing> all = new ArrayList<>(timings);
    for (String step : notes.get(0).stepsMs().keySet()) {
      all.add(
          new Timing(
              new Span(step, Span.RESIDENT),
              notes.stream()
                  .map(fork -> List.of(fork.stepsMs().getOrDefault(step, 0.0)))
                  .toList()));
    }
    Map<String, Double> measures = medianMeasures();
    Double recall = measures.remove(CellResult.RECALL);
    Optional<String> unsteady =
        warmedUp()
            ? unsteadyReason()
            : Optional.of("the time had not settled after half of --timeout");
    if (unsteady.isEmpty()) {
      ceilingShare(cell, machine)
          .filter(share -> !measures.containsKey(CellResult.DISTANCE_RATIO))
          .ifPresent(share -> measures.put(CellResult.CEILING_SHARE, share));
    }
    // Later forks find the kernels in the cache, so the first one's compile time is the whole cost.
    return new CellResult(
        cell,
        unsteady.isEmpty() ? Status.OK : Status.UNSTEADY,
        unsteady.map(text -> text + "; --resume measures it again").orElse(""),
        true,
        all,
        notes.get(0).compileMs(),
        recall,
        measures);
  }

  private Map<String, Double> medianMeasures() {
    return notes.stream()
        .flatMap(fork -> fork.measures().entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                TreeMap::new,
                Collectors.mapping(
                    Map.Entry::getValue,
                    Collectors.collectingAndThen(
                        Collectors.toList(), forks -> Estimate.of(forks).median()))));
  }

  private Optional<Double> ceilingShare(Cell cell, Machine machine) {
    CostEstimate cost = Catalog.familyOf(cell.method().algorithm()).cost(cell);
    // A tree or a sort must do far more than read its input once.
    if (cost.multiplyAdds() == 0) {
      return Optional.empty();
    }
    OptionalDouble floorMs =
        Ceilings.floorMs(
            cost,
            machine.device(cell.method().backend()).map(Machine.Device::rates).orElse(Map.of()));
    return timings.stream()
        .filter(
            timing ->
                floorMs.isPresent() && timing.span().equals(new Span(Span.TOTAL, Span.RESIDENT)))
        .findFirst()
        .map(total -> floorMs.getAsDouble() / total.estimate().median());
  }

  private static List<Double> iterations(BenchmarkResult fork, String label) {
    return fork.getIterationResults().stream()
        .map(iteration -> requireNonNull(iteration.getSecondaryResults().get(label)).getScore())
        .toList();
  }

  /**
   * Says why some timings are not steady. A cell's time is the median of its forks, so it stands
   * while most of those are steady.
   */
  private Optional<String> unsteadyReason() {
    for (Timing timing : timings) {
      List<List<Double>> unsteady =
          timing.forksMs().stream().filter(fork -> !isSteady(fork)).toList();
      // The slowest batches are noisy by nature.
      if (!timing.span().phase().equals(Span.P99)
          && 2 * unsteady.size() >= timing.forksMs().size()) {
        return Optional.of(
            "the iterations of "
                + timing.span()
                + " took "
                + unsteady.get(0).stream().map(Formats::number).collect(Collectors.joining(", "))
                + " ms");
      }
    }
    return Optional.empty();
  }

  /** Most iterations must agree with the median, and the last must not be much faster than it. */
  private static boolean isSteady(List<Double> iterations) {
    double median = Estimate.of(iterations).median();
    double last = iterations.get(iterations.size() - 1);
    return 2 * iterations.stream().filter(ms -> agree(ms, median)).count() > iterations.size()
        && (last > median || agree(last, median));
  }

  private static boolean agree(double one, double other) {
    return Math.max(one, other) <= AGREEMENT_FACTOR * Math.min(one, other) + JITTER_MS;
  }
}
