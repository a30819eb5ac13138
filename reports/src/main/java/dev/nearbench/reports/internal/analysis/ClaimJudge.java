package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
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
 * Tests one claim on one run. A speed-up counts only if its whole interval is above the threshold,
 * and an approximate method's cell only if it has the quality that the claim needs.
 */
final class ClaimJudge {

  private final Claim claim;
  private final ClaimCells cells;
  private final List<CellResult> subjects;
  private final QualityRequirement quality;

  /**
   * Whether some problem has no cell of the required quality. All cells then qualify, so that the
   * verdict can still give figures.
   */
  private final boolean fallsShort;

  /** The fastest subject's speed-up over the fastest opponent, with other settings equal. */
  private record Pair(Map<String, String> settings, Cell cell, Estimate speedUp) {}

  /** Whether a test passed, and on what figures. */
  private record TestResult(boolean pass, String words) {}

  ClaimJudge(Run run, Claim claim) {

    this.claim = claim;
    cells = new ClaimCells(run, claim);
    subjects = cells.subjects();
    quality = new QualityRequirement(claim);
    fallsShort =
        subjects.stream()
            .filter(this::isTimed)
            .collect(Collectors.groupingBy(result -> result.cell().problem()))
            .values()
            .stream()
            .anyMatch(results -> results.stream().noneMatch(quality::isMetBy));
  }

  Verdict verdict() {
    if (subjects.stream().anyMatch(result -> result.status() == Status.WRONG)) {
      return new Verdict(claim, Verdict.Outcome.FAILS, "A cell gave a wrong answer.");
    }
    Optional<CellResult> unsteady =
        Stream.concat(subjects.stream(), cells.opponents().stream())
            .filter(result -> result.status() == Status.UNSTEADY)
            .findFirst();
    if (unsteady.isPresent()) {
      return new Verdict(
          claim,
          Verdict.Outcome.UNTESTED,
          Formats.cell(unsteady.get().cell()) + " has no steady time.");
    }
    List<CellResult> timed = subjects.stream().filter(this::qualifies).toList();
    String qualityWords =
        quality.describe(Stream.concat(timed.stream(), opponents(timed).stream()).toList());
    Optional<TestResult> tested =
        test(timed).map(found -> new TestResult(found.pass(), found.words() + qualityWords));
    if (cells.gpu().isEmpty()
        && claim.of().getOrDefault("backend", List.of()).contains(Claim.GPU)) {
      boolean againstItself =
          claim.against().getOrDefault("backend", List.of()).contains(cells.gpuOrFallback());
      String instead =
          againstItself
              ? ""
              : tested
                  .map(found -> " On " + cells.gpuOrFallback() + ": " + found.words())
                  .orElse("");
      return new Verdict(claim, Verdict.Outcome.UNTESTED, "No GPU took part." + instead);
    }
    return tested
        .map(found -> new Verdict(claim, outcome(found.pass()), found.words()))
        .orElseGet(() -> new Verdict(claim, Verdict.Outcome.UNTESTED, missing()));
  }

  /** A claim cannot fail for want of a quality that it did not ask for, but neither can it hold. */
  private Verdict.Outcome outcome(boolean fastEnough) {
    if (fastEnough && !fallsShort) {
      return Verdict.Outcome.HOLDS;
    }
    return fastEnough && !quality.isStated() ? Verdict.Outcome.UNTESTED : Verdict.Outcome.FAILS;
  }

  private boolean isTimed(CellResult result) {
    return result.time(claim.span()).isPresent();
  }

  private boolean qualifies(CellResult result) {
    return isTimed(result) && (fallsShort || quality.isMetBy(result));
  }

  private List<CellResult> opponents(List<CellResult> timed) {
    return cells.opponents().stream()
        .filter(result -> qualifies(result) && !timed.contains(result))
        .toList();
  }

  private String missing() {
    if (subjects.stream().anyMatch(result -> result.status() == Status.OK)
        && subjects.stream().allMatch(result -> result.time(claim.span()).isEmpty())) {
      return "No cell has the phase '" + claim.phase() + "'.";
    }
    return Stream.concat(subjects.stream(), cells.opponents().stream())
        .filter(result -> result.status() != Status.OK)
        .map(
            result ->
                result.cell().method().algorithm() + " was not measured: " + result.reason() + ".")
        .findFirst()
        .orElse(
            "This run lacks the sizes or methods that it needs."
                + quality.describe(cells.opponents().stream().filter(this::isTimed).toList()));
  }

  private Optional<TestResult> test(List<CellResult> timed) {
    return switch (claim.test()) {
      case "faster" -> faster(pairs(timed));
      case "faster-at-largest" ->
          faster(series(timed).stream().map(series -> series.get(series.size() - 1)).toList());
      case "grows" -> grows(series(timed));
      case "even" ->
          spread(List.of(timed))
              .map(ratio -> new TestResult(ratio <= claim.threshold(), slowest(ratio, "at most")));
      case "differs" ->
          spread(
                  List.copyOf(
                      timed.stream()
                          .collect(Collectors.groupingBy(result -> result.cell().problem()))
                          .values()))
              .map(ratio -> new TestResult(ratio > claim.threshold(), slowest(ratio, "over")));
      case "rate" -> rate(timed);
      case "beyond-memory" -> beyondMemory(timed);
      default -> Optional.empty();
    };
  }

  private Optional<TestResult> faster(List<Pair> pairs) {
    List<Pair> ranked =
        pairs.stream().sorted(Comparator.comparingDouble(pair -> pair.speedUp().median())).toList();
    if (ranked.isEmpty()) {
      return Optional.empty();
    }
    Pair lowest = ranked.get(0);
    Pair highest = ranked.get(ranked.size() - 1);
    Map<String, String> where = new LinkedHashMap<>(lowest.settings());
    where
        .entrySet()
        .removeIf(
            setting ->
                !setting.getKey().equals("n")
                    && pairs.stream()
                        .allMatch(pair -> pair.settings().entrySet().contains(setting)));
    return Optional.of(
        new TestResult(
            ranked.stream().allMatch(pair -> pair.speedUp().low() > claim.threshold()),
            Formats.estimate(lowest.speedUp())
                + " times as fast at "
                + Formats.settings(where, ", ")
                + (ranked.size() == 1
                    ? "."
                    : "; the least of "
                        + ranked.size()
                        + " comparisons, which reach "
                        + Formats.number(highest.speedUp().median())
                        + ".")));
  }

  private static Optional<TestResult> grows(List<List<Pair>> all) {
    List<List<Pair>> several = all.stream().filter(series -> series.size() > 1).toList();
    Function<Pair, String> words =
        pair -> Formats.number(pair.speedUp().median()) + " at n=" + pair.cell().problem().n();
    return several.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new TestResult(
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
        + Formats.number(ratio)
        + " times as long as the fastest; the test asks for "
        + bound
        + " "
        + Formats.number(claim.threshold())
        + ".";
  }

  private Optional<TestResult> rate(List<CellResult> timed) {
    return timed.stream()
        .map(result -> result.cell().problem().queries() / time(result).median())
        .min(Comparator.naturalOrder())
        .map(
            rate ->
                new TestResult(
                    rate >= claim.threshold(),
                    "At least "
                        + Formats.number(rate)
                        + " queries a millisecond; the test asks for "
                        + Formats.number(claim.threshold())
                        + "."));
  }

  private Optional<TestResult> beyondMemory(List<CellResult> timed) {
    long memory = cells.gpu().map(Machine.Device::memoryBytes).orElse(Long.MAX_VALUE);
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
                new TestResult(
                    true,
                    "A matrix of "
                        + Formats.gibibytes(bytes)
                        + " was searched on a device with "
                        + Formats.gibibytes(memory)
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

  /**
   * Pairs subjects with opponents that have the same problem, and agree on each method setting that
   * all cells have and the claim does not name.
   */
  private List<Pair> pairs(List<CellResult> timed) {
    List<CellResult> opponents = opponents(timed);
    Function<CellResult, Map<String, String>> key =
        result -> {
          Map<String, String> settings = result.cell().method().settings();
          settings
              .keySet()
              .removeIf(
                  name ->
                      claim.of().containsKey(name)
                          || claim.against().containsKey(name)
                          || Stream.concat(timed.stream(), opponents.stream())
                              .anyMatch(other -> !other.cell().settings().containsKey(name)));
          Map<String, String> all = result.cell().problem().settings();
          all.putAll(settings);
          return all;
        };
    Map<Map<String, String>, CellResult> theirs = fastest(opponents, key);
    List<Pair> pairs = new ArrayList<>();
    fastest(timed, key)
        .forEach(
            (settings, ours) ->
                Optional.ofNullable(theirs.get(settings))
                    .ifPresent(
                        opponent ->
                            pairs.add(
                                new Pair(settings, ours.cell(), time(opponent).over(time(ours))))));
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

  private Estimate time(CellResult result) {
    return result.time(claim.span()).orElseThrow();
  }
}
