package dev.nearbench.reports.internal.charts;

import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import java.io.File;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The charts that open a report: speed-ups over the CPU, and one run against another. */
public final class RatioCharts {
  /** With more rows than this, only the largest problem of each case and algorithm is shown. */
  private static final int MAX_ROWS = 24;

  private static final List<String> SCOPES = List.of(Span.RESIDENT, Span.END_TO_END);
  private static final List<Baseline> BASELINES = List.of(Baseline.SERIAL, Baseline.PARALLEL);

  private static final List<String> ALWAYS_NAMED =
      List.of("data", "n", "queries", "dim", "k", Problem.BATCH);
  private static final String RESIDENT_HEADLINE = "query or total, resident";
  private static final Comparator<CellResult> BY_SIZE =
      Comparator.comparingInt(result -> result.cell().problem().n());
  private static final Comparator<CellResult> BY_TIME =
      Comparator.comparingDouble(
          result -> result.time(Span.WHOLE).map(Estimate::median).orElse(0.0));

  private RatioCharts() {}

  /**
   * Returns each problem's speed-up over the same algorithm on one core and on all, for the whole
   * job. It is that of the fastest device, or in a run with none, of all the cores.
   */
  public static Optional<Figure> speedUps(Run run) {
    boolean hasDevice =
        run.results().stream()
            .anyMatch(result -> result.status() == Status.OK && isOnDevice(result));
    Map<List<Object>, CellResult> fastest = new LinkedHashMap<>();
    run.results().stream()
        .filter(result -> isOnDevice(result) == hasDevice && !speedUps(run, result).isEmpty())
        .forEach(
            result ->
                fastest.merge(
                    List.of(result.cell().problem(), job(result)),
                    result,
                    BinaryOperator.minBy(BY_TIME)));
    List<CellResult> shown = fewEnough(List.copyOf(fastest.values()), result -> result);
    List<RatioChart.Row> rows =
        shown.stream()
            .map(
                result ->
                    new RatioChart.Row(
                        run.name(result), problem(result, run), speedUps(run, result)))
            .toList();
    List<String> panels =
        BASELINES.stream()
            .map(RatioCharts::panel)
            .filter(
                panel ->
                    rows.stream()
                        .flatMap(row -> row.ratios().keySet().stream())
                        .anyMatch(key -> key.contains(panel)))
            .toList();
    String hardware =
        SweepPlots.hardware(
            run.results().stream().map(result -> new SweepResults.Entry(run, result)).toList());
    return Optional.<Figure>of(
            new RatioChart(
                "Speed-up over the same algorithm on the CPU",
                (hasDevice ? "" : "All the cores over one. ")
                    + "The whole job, build included. "
                    + cutNote(shown.size() < fastest.size())
                    + hardware,
                panels,
                SCOPES,
                rows))
        .filter(chart -> !rows.isEmpty());
  }

  /** Returns the second run's times over the first's. */
  public static Optional<Figure> of(Comparison comparison) {
    String panel = "B's time over A's";
    Map<List<CellResult>, Map<List<String>, Estimate>> byPair = new LinkedHashMap<>();
    comparison.headline().stream()
        .filter(
            ratio ->
                ratio.span().equals(Span.WHOLE) || ratio.span().equals(lastHeadline(ratio.first())))
        .forEach(
            ratio ->
                byPair
                    .computeIfAbsent(
                        List.of(ratio.first(), ratio.second()), pair -> new HashMap<>())
                    .put(
                        List.of(
                            panel,
                            ratio.span().equals(Span.WHOLE)
                                ? Span.WHOLE.toString()
                                : RESIDENT_HEADLINE),
                        ratio.ratio()));
    List<List<CellResult>> shown = fewEnough(List.copyOf(byPair.keySet()), pair -> pair.get(0));
    List<RatioChart.Row> rows =
        shown.stream()
            .map(
                pair ->
                    new RatioChart.Row(
                        comparison.methods(pair.get(0), pair.get(1))
                            + (Comparison.isLessAccurate(pair.get(1), pair.get(0))
                                ? ", less accurate in B"
                                : ""),
                        problem(pair.get(0), comparison.first()),
                        Objects.requireNonNull(byPair.get(pair))))
            .toList();
    String runs =
        "A is "
            + comparison.first().name()
            + " and B is "
            + comparison.second().name()
            + ". Below 1, B is faster. ";
    return Optional.<Figure>of(
            new RatioChart(
                "Ratio of times",
                (runs + cutNote(shown.size() < byPair.size())).strip(),
                List.of(panel),
                List.of(RESIDENT_HEADLINE, Span.WHOLE.toString()),
                rows))
        .filter(chart -> !rows.isEmpty());
  }

  private static Span lastHeadline(CellResult result) {
    return result.headlineSpans().get(result.headlineSpans().size() - 1);
  }

  private static <T> List<T> fewEnough(List<T> all, Function<T, CellResult> resultOf) {
    if (all.size() <= MAX_ROWS) {
      return all;
    }
    Map<List<Object>, T> largest = new LinkedHashMap<>();
    for (T each : all) {
      CellResult result = resultOf.apply(each);
      largest.merge(
          List.of(
              result.cell().label(),
              result.cell().method().algorithm(),
              result.cell().method().backend()),
          each,
          BinaryOperator.maxBy(Comparator.comparing(resultOf, BY_SIZE.thenComparing(BY_TIME))));
    }
    return List.copyOf(largest.values());
  }

  private static String cutNote(boolean cut) {
    return cut
        ? "Each case and algorithm is shown only at its largest size and slowest settings. "
        : "";
  }

  private static Map<List<String>, Estimate> speedUps(Run run, CellResult result) {
    Map<List<String>, Estimate> ratios = new HashMap<>();
    for (Baseline baseline : BASELINES) {
      String backend = result.cell().method().backend();
      boolean isBaseline =
          backend.equals(baseline.toString()) || backend.equals(Baseline.SERIAL.toString());
      for (String scope : isBaseline ? List.<String>of() : SCOPES) {
        baseline
            .speedUp(run, result, new Span(Span.TOTAL, scope))
            .ifPresent(ratio -> ratios.put(List.of(panel(baseline), scope), ratio));
      }
    }
    return ratios;
  }

  private static String panel(Baseline baseline) {
    return "over " + baseline;
  }

  /** Returns what stays the same when only the backend changes. */
  private static List<Object> job(CellResult result) {
    return List.of(result.cell().method().algorithm(), result.cell().method().params());
  }

  private static boolean isOnDevice(CellResult result) {
    return !BackendName.isJava(result.cell().method().backend());
  }

  /** Names a problem by its sizes, and by any other setting that varies within its case. */
  private static String problem(CellResult result, Run run) {
    Map<String, String> settings = result.cell().problem().settings();
    Map<String, String> varying =
        Formats.distinguishing(settings, run.problemsOfCase(result.cell()).map(Problem::settings));
    settings.keySet().removeIf(name -> !ALWAYS_NAMED.contains(name) && !varying.containsKey(name));
    settings.remove("data", "uniform");
    settings.replaceAll(
        (name, value) ->
            SweepResults.isCount(value)
                ? Formats.compact(Double.parseDouble(value))
                : new File(value).getName());
    String label = result.cell().label();
    return (label.isEmpty() ? "" : label + ": ") + Formats.settings(settings, " ");
  }
}
