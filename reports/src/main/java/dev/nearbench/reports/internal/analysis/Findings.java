package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one run's part of a sweep shows, in plain words. */
public final class Findings {
  private final SweepResults sweep;
  private final Run run;
  private final Map<String, List<CellResult>> byTick = new LinkedHashMap<>();

  private Findings(SweepResults sweep, Run run) {
    this.sweep = sweep;
    this.run = run;
    for (String tick : sweep.ticks()) {
      byTick.put(
          tick,
          competitors(tick::equals).stream()
              .filter(result -> result.status() == Status.OK)
              .toList());
    }
    byTick.values().removeIf(List::isEmpty);
  }

  /** Returns the run's results at some ticks, those without a time included. */
  private List<CellResult> competitors(Predicate<String> ticks) {
    return sweep.entries().stream()
        .filter(entry -> entry.run().name().equals(run.name()) && ticks.test(sweep.tick(entry)))
        .map(SweepResults.Entry::result)
        .toList();
  }

  /** Returns a paragraph, or nothing if the run measured none of the sweep. */
  public static Optional<String> of(SweepResults sweep, Run run) {
    return Optional.of(new Findings(sweep, run).paragraph()).filter(text -> !text.isEmpty());
  }

  private String paragraph() {
    if (byTick.isEmpty()) {
      return "";
    }
    for (Scaling scaling : Scaling.in(sweep)) {
      if (scaling.run().name().equals(run.name())) {
        return scaling.inWords();
      }
    }
    if (sweep.variesMethod()) {
      return sweep.tradesRecall() ? recalls() : bestSetting();
    }
    Stream<String> fastest =
        results().flatMap(result -> result.headlineSpans().stream()).distinct().map(this::fastest);
    return Stream.of(fastest, approximate().stream(), crossover().stream(), breakEven().stream())
        .flatMap(some -> some)
        .collect(Collectors.joining(" "));
  }

  /**
   * Names the winner at each tick, in one sentence per {@link Winners#standing}, so that a method
   * with no competitor is not called "fastest".
   */
  private String fastest(Span span) {
    Map<String, List<CellResult>> winners = new LinkedHashMap<>();
    byTick.forEach(
        (tick, results) ->
            Winners.among(results.stream(), span)
                .ifPresent(
                    winner ->
                        winners
                            .computeIfAbsent(
                                Winners.standing(competitors(tick::equals), span),
                                key -> new ArrayList<>())
                            .add(winner)));
    return winners.entrySet().stream()
        .map(each -> opening(each.getKey(), span) + describeWinners(each.getValue(), span) + ".")
        .collect(Collectors.joining(" "));
  }

  private static String opening(String standing, Span span) {
    return "The "
        + standing
        + " "
        + (span.phase().equals(Span.TOTAL) ? "method" : span.phase())
        + (standing.startsWith("only") ? " measured is " : " is ");
  }

  /** Describes the winners, joining consecutive ticks that have the same one. */
  private String describeWinners(List<CellResult> winners, Span span) {
    List<List<CellResult>> stretches = new ArrayList<>();
    List<String> ticks = List.copyOf(byTick.keySet());
    int previous = -1;
    for (CellResult winner : winners) {
      int position = ticks.indexOf(sweep.tick(new SweepResults.Entry(run, winner)));
      if (stretches.isEmpty()
          || position > previous + 1
          || !name(last(stretches).get(0)).equals(name(winner))) {
        stretches.add(new ArrayList<>());
      }
      last(stretches).add(winner);
      previous = position;
    }
    return stretches.stream()
        .map(stretch -> describeStretch(stretch, span, stretch.size() < ticks.size()))
        .collect(Collectors.joining("; "));
  }

  private String describeStretch(List<CellResult> winners, Span span, boolean placed) {
    List<String> ticks = winners.stream().map(this::tick).toList();
    List<Double> speedUps =
        winners.stream()
            .filter(this::onGpu)
            .flatMap(winner -> Baseline.BEST_CPU.speedUp(run, winner, span).stream())
            .map(Estimate::median)
            .toList();
    String where =
        byTick.size() == 1
            ? (sweep.ticks().size() > 1 ? " at " + axisValue(winners.get(0)) : "")
                + ", in "
                + Formats.number(Winners.ms(winners.get(0), span))
                + " ms"
            : !placed
                ? everywhere()
                : " at "
                    + sweep.axis()
                    + " = "
                    + (ticks.size() > 2 && sweep.numeric()
                        ? ticks.get(0) + " to " + last(ticks)
                        : String.join(", ", ticks));
    return name(winners.get(0))
        + where
        + Formats.atRecall(winners)
        + (speedUps.isEmpty()
            ? ""
            : ", " + Formats.range(speedUps) + " times as fast as the best CPU method");
  }

  private String everywhere() {
    return switch (sweep.axis()) {
      case "data" -> " on all the data";
      case "queries" -> " for every number of queries";
      default -> (sweep.numeric() ? " at every " : " for every choice of ") + sweep.axis();
    };
  }

  private Optional<String> approximate() {
    List<CellResult> results = last(List.copyOf(byTick.values()));
    Span span = last(results.get(0).headlineSpans());
    return Winners.among(results.stream(), span)
        .flatMap(
            winner ->
                results.stream()
                    .filter(
                        result ->
                            result.approximate()
                                && result.time(span).isPresent()
                                && Winners.ms(result, span) < Winners.ms(winner, span))
                    .min(Comparator.comparingDouble(result -> Winners.ms(result, span)))
                    .map(
                        quick ->
                            "At "
                                + axisValue(winner)
                                + ", "
                                + name(quick)
                                + " is "
                                + Formats.number(Winners.ms(winner, span) / Winners.ms(quick, span))
                                + " times as fast as "
                                + name(winner)
                                + Formats.atRecall(List.of(quick))
                                + "."));
  }

  /** Says at what size the best GPU overtakes the best CPU end to end, by log-log interpolation. */
  private Optional<String> crossover() {
    List<CellResult> gpus = new ArrayList<>();
    List<Double> speedUps = new ArrayList<>();
    for (List<CellResult> results : byTick.values()) {
      Winners.among(results.stream().filter(this::onGpu), Span.WHOLE)
          .ifPresent(
              gpu ->
                  Baseline.BEST_CPU
                      .speedUp(run, gpu, Span.WHOLE)
                      .ifPresent(
                          speedUp -> {
                            gpus.add(gpu);
                            speedUps.add(speedUp.median());
                          }));
    }
    if (speedUps.isEmpty()) {
      return Optional.empty();
    }
    boolean builds = gpus.get(0).time(new Span(Span.BUILD, Span.RESIDENT)).isPresent();
    String start =
        (builds ? "For the whole job, with its build and transfers" : "With transfers counted")
            + Formats.atRecall(gpus)
            + ", the GPU ";
    if (speedUps.size() == 1 || !Set.of("n", "queries").contains(sweep.axis())) {
      return Optional.of(start + "is " + Formats.range(speedUps) + " times as fast as the CPU.");
    }
    int behind =
        IntStream.range(0, speedUps.size()).filter(i -> speedUps.get(i) <= 1).max().orElse(-1);
    if (behind == speedUps.size() - 1) {
      return Optional.of(start + "has not overtaken the CPU at " + axisValue(last(gpus)) + ".");
    }
    String end =
        ", and is "
            + Formats.number(last(speedUps))
            + " times as fast at "
            + tick(last(gpus))
            + ".";
    if (behind < 0) {
      return Optional.of(start + "is already ahead at " + axisValue(gpus.get(0)) + end);
    }
    double part =
        Math.log(speedUps.get(behind)) / Math.log(speedUps.get(behind) / speedUps.get(behind + 1));
    double size =
        Math.pow(size(gpus.get(behind)), 1 - part) * Math.pow(size(gpus.get(behind + 1)), part);
    return Optional.of(
        start + "overtakes the CPU near " + sweep.axis() + " = " + Formats.roughly(size) + end);
  }

  /** Says after how many queries an index repays its build, assuming a constant time per query. */
  private Optional<String> breakEven() {
    Span build = new Span(Span.BUILD, Span.RESIDENT);
    Span query = new Span(Span.QUERY, Span.RESIDENT);
    List<CellResult> results = last(List.copyOf(byTick.values()));
    Predicate<CellResult> scans = result -> result.cell().method().scans();
    return Winners.among(results.stream().filter(scans), query)
        .flatMap(
            scan ->
                Winners.among(
                        results.stream()
                            .filter(scans.negate())
                            .filter(
                                result ->
                                    result
                                        .cell()
                                        .method()
                                        .backend()
                                        .equals(scan.cell().method().backend())),
                        query)
                    .filter(index -> Winners.ms(index, build) > Winners.ms(scan, build))
                    .map(
                        index -> {
                          double saved =
                              (Winners.ms(scan, query) - Winners.ms(index, query))
                                  / index.cell().problem().queries();
                          double cost = Winners.ms(index, build) - Winners.ms(scan, build);
                          return "At "
                              + axisValue(index)
                              + ", building "
                              + name(index)
                              + (saved > 0
                                  ? " pays after about "
                                      + Formats.roughly(Math.ceil(cost / saved))
                                      + " queries"
                                  : " never pays")
                              + ", against brute force"
                              + Formats.atRecall(List.of(index))
                              + ".";
                        }));
  }

  private String bestSetting() {
    Span span = sweep.spans().get(0);
    return Winners.among(results(), span)
        .map(
            best ->
                opening(Winners.standing(competitors(tick -> true), span), span)
                    + name(best)
                    + " with "
                    + axisValue(best)
                    + ", in "
                    + Formats.number(Winners.ms(best, span))
                    + " ms"
                    + Formats.atRecall(List.of(best))
                    + ".")
        .orElse("");
  }

  private String recalls() {
    return "As "
        + sweep.axis()
        + " varies, recall runs from "
        + Formats.recalls(results().toList())
        + ".";
  }

  private Stream<CellResult> results() {
    return byTick.values().stream().flatMap(List::stream);
  }

  /** Names a method, with only the settings that tell it from the sweep's other methods. */
  private String name(CellResult result) {
    Method method = result.cell().method();
    Map<String, String> settings =
        method.settingsAmong(results().map(other -> other.cell().method()));
    settings.remove(sweep.axis());
    return run.title(method)
        + (settings.isEmpty() ? "" : " (" + Formats.settings(settings, ", ") + ")")
        + " on "
        + run.info().machine().label(method.backend());
  }

  private boolean onGpu(CellResult result) {
    return !run.info().machine().onCpu(result.cell().method().backend());
  }

  private String axisValue(CellResult result) {
    return sweep.axis() + " = " + tick(result);
  }

  private String tick(CellResult result) {
    return sweep.numeric()
        ? Formats.compact(size(result))
        : sweep.tick(new SweepResults.Entry(run, result));
  }

  private double size(CellResult result) {
    return Double.parseDouble(sweep.tick(new SweepResults.Entry(run, result)));
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}
