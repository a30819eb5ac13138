package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Sweep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one run's part of a sweep shows, in plain words. */
public final class Findings {
  /** The names of searches that build no index. */
  private static final Pattern SCANS = Pattern.compile("brute-force.*|pytorch|sklearn-brute");

  private final Sweep sweep;
  private final Run run;
  private final Map<String, List<CellResult>> byTick = new LinkedHashMap<>();

  private Findings(Sweep sweep, Run run) {
    this.sweep = sweep;
    this.run = run;
    for (String tick : sweep.ticks()) {
      byTick.put(
          tick,
          entrants(tick::equals).stream().filter(result -> result.status() == Status.OK).toList());
    }
    byTick.values().removeIf(List::isEmpty);
  }

  /** Returns the run's results at some ticks, those without a time included. */
  private List<CellResult> entrants(Predicate<String> ticks) {
    return sweep.entries().stream()
        .filter(entry -> entry.run().name().equals(run.name()) && ticks.test(sweep.tick(entry)))
        .map(Sweep.Entry::result)
        .toList();
  }

  /** Returns a paragraph, or nothing if the run measured none of the sweep. */
  public static Optional<String> of(Sweep sweep, Run run) {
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
    if (sweep.isOfMethod()) {
      return sweep.tradesRecall() ? recalls() : bestSetting();
    }
    Stream<String> fastest =
        results().flatMap(result -> result.headlines().stream()).distinct().map(this::fastest);
    return Stream.of(fastest, approximate().stream(), crossover().stream(), breakEven().stream())
        .flatMap(some -> some)
        .collect(Collectors.joining(" "));
  }

  /**
   * Gives a sentence to each standing that the winners have, so that a lone method is not
   * "fastest".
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
                                Winners.standing(entrants(tick::equals), span),
                                key -> new ArrayList<>())
                            .add(winner)));
    return winners.entrySet().stream()
        .map(each -> opening(each.getKey(), span) + stretches(each.getValue(), span) + ".")
        .collect(Collectors.joining(" "));
  }

  private static String opening(String standing, Span span) {
    return "The "
        + standing
        + " "
        + (span.phase().equals(Span.TOTAL) ? "method" : span.phase())
        + (standing.startsWith("only") ? " measured is " : " is ");
  }

  /** Joins the neighbouring ticks that have one winner. */
  private String stretches(List<CellResult> winners, Span span) {
    List<List<CellResult>> stretches = new ArrayList<>();
    List<String> ticks = List.copyOf(byTick.keySet());
    int previous = -1;
    for (CellResult winner : winners) {
      int position = ticks.indexOf(sweep.tick(new Sweep.Entry(run, winner)));
      if (stretches.isEmpty()
          || position > previous + 1
          || !name(last(stretches).get(0)).equals(name(winner))) {
        stretches.add(new ArrayList<>());
      }
      last(stretches).add(winner);
      previous = position;
    }
    return stretches.stream()
        .map(stretch -> stretch(stretch, span, stretch.size() < ticks.size()))
        .collect(Collectors.joining("; "));
  }

  private String stretch(List<CellResult> winners, Span span, boolean placed) {
    List<String> ticks = winners.stream().map(this::tick).toList();
    List<Double> speedUps =
        winners.stream()
            .filter(this::onGpu)
            .flatMap(winner -> Baseline.BEST_CPU.speedUp(run, winner, span).stream())
            .map(Estimate::median)
            .toList();
    String where =
        byTick.size() == 1
            ? (sweep.ticks().size() > 1 ? " at " + place(winners.get(0)) : "")
                + ", in "
                + Formats.number(Winners.ms(winners.get(0), span))
                + " ms"
            : !placed
                ? (sweep.axis().equals("data") ? " on all the data" : " at every " + sweep.axis())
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

  private Optional<String> approximate() {
    List<CellResult> results = last(List.copyOf(byTick.values()));
    Span span = last(results.get(0).headlines());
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
                                + place(winner)
                                + ", "
                                + name(quick)
                                + " is "
                                + Formats.number(Winners.ms(winner, span) / Winners.ms(quick, span))
                                + " times as fast as "
                                + name(winner)
                                + Formats.atRecall(List.of(quick))
                                + "."));
  }

  /** The size where the best GPU's whole time passes the best CPU's, read off log-log axes. */
  private Optional<String> crossover() {
    List<CellResult> gpus = new ArrayList<>();
    List<Double> leads = new ArrayList<>();
    for (List<CellResult> results : byTick.values()) {
      Winners.among(results.stream().filter(this::onGpu), Span.WHOLE)
          .ifPresent(
              gpu ->
                  Baseline.BEST_CPU
                      .speedUp(run, gpu, Span.WHOLE)
                      .ifPresent(
                          lead -> {
                            gpus.add(gpu);
                            leads.add(lead.median());
                          }));
    }
    if (leads.isEmpty()) {
      return Optional.empty();
    }
    String start = "With transfers counted" + Formats.atRecall(gpus) + ", the GPU ";
    if (leads.size() == 1 || !Set.of("n", "queries").contains(sweep.axis())) {
      return Optional.of(start + "is " + Formats.range(leads) + " times as fast as the CPU.");
    }
    int behind = IntStream.range(0, leads.size()).filter(i -> leads.get(i) <= 1).max().orElse(-1);
    if (behind == leads.size() - 1) {
      return Optional.of(start + "has not overtaken the CPU at " + place(last(gpus)) + ".");
    }
    String end =
        ", and is " + Formats.number(last(leads)) + " times as fast at " + tick(last(gpus)) + ".";
    if (behind < 0) {
      return Optional.of(start + "is ahead from the smallest " + place(gpus.get(0)) + end);
    }
    double part = Math.log(leads.get(behind)) / Math.log(leads.get(behind) / leads.get(behind + 1));
    double size =
        Math.pow(size(gpus.get(behind)), 1 - part) * Math.pow(size(gpus.get(behind + 1)), part);
    return Optional.of(
        start + "overtakes the CPU near " + sweep.axis() + " = " + Formats.roughly(size) + end);
  }

  /** Takes the time of a batch to be in proportion to its queries. */
  private Optional<String> breakEven() {
    Span build = new Span(Span.BUILD, Span.RESIDENT);
    Span query = new Span(Span.QUERY, Span.RESIDENT);
    List<CellResult> results = last(List.copyOf(byTick.values()));
    Predicate<CellResult> scans =
        result -> SCANS.matcher(result.cell().method().algorithm()).matches();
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
                              + place(index)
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
                opening(Winners.standing(entrants(tick -> true), span), span)
                    + name(best)
                    + " with "
                    + place(best)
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

  /**
   * Names a method with only the settings that tell it from others of its algorithm and backend.
   */
  private String name(CellResult result) {
    Method method = result.cell().method();
    Map<String, String> settings = method.settings();
    settings.remove(sweep.axis());
    settings
        .entrySet()
        .removeIf(
            setting ->
                results()
                    .map(other -> other.cell().method())
                    .filter(
                        other ->
                            other.algorithm().equals(method.algorithm())
                                && other.backend().equals(method.backend()))
                    .allMatch(other -> other.settings().entrySet().contains(setting)));
    return method.algorithm()
        + (settings.isEmpty() ? "" : " (" + Formats.settings(settings, ", ") + ")")
        + " on "
        + run.info().machine().label(method.backend());
  }

  private boolean onGpu(CellResult result) {
    return !run.info().machine().onCpu(result.cell().method().backend());
  }

  private String place(CellResult result) {
    return sweep.axis() + " = " + tick(result);
  }

  private String tick(CellResult result) {
    return sweep.numeric()
        ? Formats.compact(size(result))
        : sweep.tick(new Sweep.Entry(run, result));
  }

  private double size(CellResult result) {
    return Double.parseDouble(sweep.tick(new Sweep.Entry(run, result)));
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}
