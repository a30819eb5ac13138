package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tests one claim on one run. A speed-up counts only if its whole interval is above the threshold.
 */
final class Judge {

  private final Run run;
  private final Claim claim;
  private final Optional<Machine.Device> gpu;
  private final List<CellResult> subjects;

  /** The best of the claim's cells over the best of their rivals, with all else equal. */
  private record Pair(Map<String, String> settings, Cell cell, Estimate speedUp) {}

  /** Whether a test passed, and on what figures. */
  private record Figures(boolean pass, String words) {}

  Judge(Run run, Claim claim) {
    this.run = run;
    this.claim = claim;
    gpu =
        run.info().machine().devices().stream()
            .filter(Machine.Device::gpu)
            .min(Comparator.comparing(Machine.Device::backend));
    subjects = chosen(claim.of());
  }

  Verdict verdict() {
    if (subjects.stream().anyMatch(result -> result.status() == Status.WRONG)) {
      return new Verdict(claim, Verdict.Outcome.FAILS, "A cell gave a wrong answer.");
    }
    List<CellResult> timed =
        subjects.stream().filter(result -> result.time(claim.span()).isPresent()).toList();
    Optional<Figures> figures =
        test(timed).map(found -> new Figures(found.pass(), found.words() + recall(timed)));
    if (gpu.isEmpty() && claim.of().getOrDefault("backend", List.of()).contains(Claim.GPU)) {
      boolean againstItself =
          claim.against().getOrDefault("backend", List.of()).contains(standIn());
      String instead =
          againstItself
              ? ""
              : figures.map(found -> " On " + standIn() + ": " + found.words()).orElse("");
      return new Verdict(claim, Verdict.Outcome.UNTESTED, "No GPU took part." + instead);
    }
    return figures
        .map(
            found ->
                new Verdict(
                    claim,
                    found.pass() ? Verdict.Outcome.HOLDS : Verdict.Outcome.FAILS,
                    found.words()))
        .orElseGet(() -> new Verdict(claim, Verdict.Outcome.UNTESTED, missing()));
  }

  /** An approximate search's speed means little without its recall. */
  private String recall(List<CellResult> timed) {
    if (!List.of(Span.QUERY, Span.TOTAL).contains(claim.span().phase())) {
      return "";
    }
    return timed.stream()
        .filter(CellResult::approximate)
        .min(Comparator.comparingDouble(CellResult::recallOrOne))
        .map(least -> " The least recall is " + Words.recall(least) + ".")
        .orElse("");
  }

  private String missing() {
    if (subjects.stream().anyMatch(result -> result.status() == Status.OK)
        && subjects.stream().allMatch(result -> result.time(claim.span()).isEmpty())) {
      return "No cell has the phase '" + claim.phase() + "'.";
    }
    return Stream.concat(subjects.stream(), chosen(claim.against()).stream())
        .filter(result -> result.status() != Status.OK)
        .map(
            result ->
                result.cell().method().algorithm() + " was not measured: " + result.reason() + ".")
        .findFirst()
        .orElse("This run lacks the sizes or methods that it needs.");
  }

  private Optional<Figures> test(List<CellResult> timed) {
    return switch (claim.test()) {
      case "faster" -> faster(pairs(timed));
      case "faster-at-largest" ->
          faster(series(timed).stream().map(series -> series.get(series.size() - 1)).toList());
      case "grows" -> grows(series(timed));
      case "even" ->
          spread(List.of(timed))
              .map(ratio -> new Figures(ratio <= claim.threshold(), slowest(ratio, "at most")));
      case "differs" ->
          spread(
                  List.copyOf(
                      timed.stream()
                          .collect(Collectors.groupingBy(result -> result.cell().problem()))
                          .values()))
              .map(ratio -> new Figures(ratio > claim.threshold(), slowest(ratio, "over")));
      case "rate" -> rate(timed);
      case "beyond-memory" -> beyondMemory(timed);
      default -> Optional.empty();
    };
  }

  private Optional<Figures> faster(List<Pair> pairs) {
    List<Pair> ranked =
        pairs.stream().sorted(Comparator.comparingDouble(pair -> pair.speedUp().median())).toList();
    if (ranked.isEmpty()) {
      return Optional.empty();
    }
    Pair least = ranked.get(0);
    Pair most = ranked.get(ranked.size() - 1);
    Map<String, String> place = new LinkedHashMap<>(least.settings());
    place
        .entrySet()
        .removeIf(
            setting ->
                !setting.getKey().equals("n")
                    && pairs.stream()
                        .allMatch(pair -> pair.settings().entrySet().contains(setting)));
    return Optional.of(
        new Figures(
            ranked.stream().allMatch(pair -> pair.speedUp().low() > claim.threshold()),
            Words.estimate(least.speedUp())
                + " times as fast at "
                + Words.settings(place, ", ")
                + (ranked.size() == 1
                    ? "."
                    : "; the least of "
                        + ranked.size()
                        + " comparisons, which reach "
                        + Words.number(most.speedUp().median())
                        + ".")));
  }

  private static Optional<Figures> grows(List<List<Pair>> all) {
    List<List<Pair>> several = all.stream().filter(series -> series.size() > 1).toList();
    Function<Pair, String> words =
        pair -> Words.number(pair.speedUp().median()) + " at n=" + pair.cell().problem().n();
    return several.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Figures(
                several.stream()
                    .allMatch(
                        series ->
                            series.get(series.size() - 1).speedUp().low()
                                > series.get(0).speedUp().high()),
                several.stream()
                    .map(
                        series ->
                            "The speed-up is "
                                + words.apply(series.get(0))
                                + " and "
                                + words.apply(series.get(series.size() - 1))
                                + ".")
                    .collect(Collectors.joining(" "))));
  }

  /** Returns the greatest ratio of two times within a group. */
  private Optional<Double> spread(List<List<CellResult>> groups) {
    return groups.stream()
        .filter(group -> group.size() > 1)
        .map(
            group ->
                group.stream().mapToDouble(result -> time(result).median()).summaryStatistics())
        .map(times -> times.getMax() / times.getMin())
        .max(Comparator.naturalOrder());
  }

  private String slowest(double ratio, String bound) {
    return "The slowest takes "
        + Words.number(ratio)
        + " times as long as the fastest; the test asks for "
        + bound
        + " "
        + Words.number(claim.threshold())
        + ".";
  }

  private Optional<Figures> rate(List<CellResult> timed) {
    return timed.stream()
        .map(result -> result.cell().problem().queries() / time(result).median())
        .min(Comparator.naturalOrder())
        .map(
            rate ->
                new Figures(
                    rate >= claim.threshold(),
                    "At least "
                        + Words.number(rate)
                        + " queries a millisecond; the test asks for "
                        + Words.number(claim.threshold())
                        + "."));
  }

  private Optional<Figures> beyondMemory(List<CellResult> timed) {
    long memory = gpu.map(Machine.Device::memoryBytes).orElse(Long.MAX_VALUE);
    return timed.stream()
        .map(
            result ->
                (long) Float.BYTES
                    * result.cell().problem().n()
                    * result.cell().problem().queries())
        .filter(bytes -> bytes > memory)
        .max(Comparator.naturalOrder())
        .map(
            bytes ->
                new Figures(
                    true,
                    "A matrix of "
                        + Words.gibibytes(bytes)
                        + " was searched on a device with "
                        + Words.gibibytes(memory)
                        + "."));
  }

  /** Returns the pairs that differ only in n, by ascending n. */
  private List<List<Pair>> series(List<CellResult> timed) {
    Map<Map<String, String>, List<Pair>> series = new LinkedHashMap<>();
    for (Pair pair :
        pairs(timed).stream()
            .sorted(Comparator.comparingInt(pair -> pair.cell().problem().n()))
            .toList()) {
      Map<String, String> others = new HashMap<>(pair.settings());
      others.remove("n");
      series.computeIfAbsent(others, key -> new ArrayList<>()).add(pair);
    }
    return List.copyOf(series.values());
  }

  /** Cells meet if they agree on every setting that all have and that the claim does not name. */
  private List<Pair> pairs(List<CellResult> timed) {
    List<CellResult> rivals =
        chosen(claim.against()).stream()
            .filter(result -> result.time(claim.span()).isPresent() && !timed.contains(result))
            .toList();
    Function<CellResult, Map<String, String>> key =
        result -> {
          Map<String, String> settings = result.cell().method().settings();
          settings
              .keySet()
              .removeIf(
                  name ->
                      claim.of().containsKey(name)
                          || claim.against().containsKey(name)
                          || Stream.concat(timed.stream(), rivals.stream())
                              .anyMatch(other -> !other.cell().settings().containsKey(name)));
          Map<String, String> all = result.cell().problem().settings();
          all.putAll(settings);
          return all;
        };
    Map<Map<String, String>, CellResult> theirs = fastest(rivals, key);
    List<Pair> pairs = new ArrayList<>();
    fastest(timed, key)
        .forEach(
            (settings, ours) ->
                Optional.ofNullable(theirs.get(settings))
                    .ifPresent(
                        rival ->
                            pairs.add(
                                new Pair(settings, ours.cell(), time(rival).over(time(ours))))));
    return pairs;
  }

  private Map<Map<String, String>, CellResult> fastest(
      List<CellResult> results, Function<CellResult, Map<String, String>> key) {
    return results.stream()
        .collect(
            Collectors.toMap(
                key,
                result -> result,
                (one, other) -> time(one).median() <= time(other).median() ? one : other,
                LinkedHashMap::new));
  }

  private List<CellResult> chosen(Map<String, List<String>> wanted) {
    return run.results().stream()
        .filter(result -> claim.cases().isEmpty() || claim.cases().contains(result.cell().label()))
        .filter(
            result ->
                !wanted.isEmpty()
                    && wanted.entrySet().stream()
                        .allMatch(
                            setting ->
                                matches(result.cell(), setting.getKey(), setting.getValue())))
        .toList();
  }

  private boolean matches(Cell cell, String name, List<String> values) {
    String backend = cell.method().backend();
    return switch (name) {
      case "algorithm" -> values.contains(cell.method().algorithm());
      case "backend" ->
          values.contains(backend) || (values.contains(Claim.GPU) && backend.equals(standIn()));
      default ->
          values.stream().anyMatch(value -> same(value, cell.settings().getOrDefault(name, "")));
    };
  }

  /** A saved run's claim may spell 10000 as 1e4. */
  private static boolean same(String written, String value) {
    return written.equals(value)
        || (written.matches("\\d{1,9}(\\.\\d{1,9})?e\\d{1,2}")
            && new BigDecimal(written).toPlainString().equals(value));
  }

  /** Without a GPU the figures of all the CPU's cores are still worth showing. */
  private String standIn() {
    return gpu.map(Machine.Device::backend).orElse("cpu-parallel");
  }

  private Estimate time(CellResult result) {
    return result.time(claim.span()).orElseThrow();
  }
}
