package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Two runs, cell by cell. A ratio is the second's time over the first's. */
public final class Comparison {
  public static final double DEFAULT_TOLERANCE = 0.05;

  /** A fall in recall, or a rise in distance ratio, of more than this is a loss of quality. */
  public static final double QUALITY_TOLERANCE = 0.005;

  private final Run first;
  private final Run second;
  private final double tolerance;
  private final Map<Key, CellResult> firsts;
  private final Map<Key, CellResult> seconds;

  /**
   * Where a ratio's whole interval lies, relative to the tolerance. LESS_ACCURATE overrides the
   * others, since no speed makes up for a worse answer.
   */
  public enum Verdict {
    FASTER,
    SLOWER,
    SAME,
    INCONCLUSIVE,
    LESS_ACCURATE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** One span of a result of each run. */
  public record Ratio(
      CellResult first, CellResult second, Span span, Estimate ratio, Verdict verdict) {}

  /** A result of the first run, and the less accurate one that stands for it in the second. */
  public record Loss(CellResult first, CellResult second) {}

  private record Key(Problem problem, Method method) {}

  /** Ratios within {@code tolerance} of 1, either way, are the same. */
  public Comparison(Run first, Run second, double tolerance) {
    this.first = first;
    this.second = second;
    this.tolerance = tolerance;
    firsts = index(first);
    seconds = index(second);
  }

  public Run first() {
    return first;
  }

  public Run second() {
    return second;
  }

  public double tolerance() {
    return tolerance;
  }

  /** Returns whether each run has just one backend, so that those two are compared. */
  public boolean acrossBackends() {
    return Stream.of(first, second)
        .allMatch(
            run ->
                run.results().stream()
                        .map(result -> result.cell().method().backend())
                        .distinct()
                        .count()
                    == 1);
  }

  /** Returns the ratios of the cells that both runs have measured. */
  public List<Ratio> ratios() {
    List<Ratio> ratios = new ArrayList<>();
    firsts.forEach(
        (key, one) ->
            Optional.ofNullable(seconds.get(key))
                .ifPresent(
                    other ->
                        Stream.concat(
                                Stream.of(new Span(Span.BUILD, Span.RESIDENT)),
                                Winners.spans(Stream.of(one)).stream())
                            .filter(
                                span ->
                                    !span.phase().equals(Span.BUILD)
                                        || one.buildIsSignificant()
                                        || other.buildIsSignificant())
                            .forEach(span -> ratio(one, other, span).ifPresent(ratios::add))));
    return ratios;
  }

  /** Returns the ratios of the shared cells or, if there are none, of the fastest methods. */
  public List<Ratio> headline() {
    List<Ratio> shared = ratios();
    return shared.isEmpty() ? ofFastest() : shared;
  }

  /** Names the methods of a result of each run, or the one that they share. */
  public String methods(CellResult ofFirst, CellResult ofSecond) {
    String one = first.name(ofFirst.cell().method());
    String other = second.name(ofSecond.cell().method());
    return one.equals(other) ? one : one + " / " + other;
  }

  /** Returns, for each problem of both runs, the ratios of their fastest methods. */
  public List<Ratio> ofFastest() {
    List<Ratio> ratios = new ArrayList<>();
    for (Problem problem : firsts.keySet().stream().map(Key::problem).distinct().toList()) {
      for (Span span : Winners.spans(on(firsts, problem))) {
        Winners.among(on(firsts, problem), span)
            .flatMap(
                one ->
                    Winners.among(on(seconds, problem), span)
                        .flatMap(other -> ratio(one, other, span)))
            .ifPresent(ratios::add);
      }
    }
    return ratios;
  }

  /**
   * Returns the cells whose answer is worse in the second run, steady or not. Where each run has
   * settings of an algorithm that the other lacks, the most accurate of those are compared.
   */
  public List<Loss> lessAccurate() {
    Map<Key, CellResult> before = byCounterpart(firsts, seconds);
    List<Loss> losses = new ArrayList<>();
    byCounterpart(seconds, firsts)
        .forEach(
            (key, after) ->
                Optional.ofNullable(before.get(key))
                    .filter(earlier -> isLessAccurate(after, earlier))
                    .ifPresent(earlier -> losses.add(new Loss(earlier, after))));
    return losses;
  }

  /**
   * Indexes a run's results that have a recall. Those with no exact counterpart in the other run
   * share one key per problem, algorithm and backend, under which the best recall is kept.
   */
  private static Map<Key, CellResult> byCounterpart(
      Map<Key, CellResult> own, Map<Key, CellResult> other) {
    Map<Key, CellResult> graded = new LinkedHashMap<>();
    own.forEach(
        (key, result) -> {
          Method method = key.method();
          if (result.recall() != null) {
            graded.merge(
                other.containsKey(key)
                    ? key
                    : new Key(
                        key.problem(),
                        new Method(method.algorithm(), method.backend(), -1, Map.of())),
                result,
                BinaryOperator.maxBy(Comparator.comparingDouble(CellResult::recallOrOne)));
          }
        });
    return graded;
  }

  /** Returns the second run's cells that ran and gave no time where the first's gave one. */
  public List<CellResult> lost() {
    return seconds.entrySet().stream()
        .filter(entry -> isLost(entry.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * Returns the measured cells of the first run, or of the second, that the other has no time for,
   * but for those that are {@link #lost}.
   */
  public List<CellResult> unmatched(boolean ofFirst) {
    Map<Key, CellResult> others = ofFirst ? seconds : firsts;
    return (ofFirst ? firsts : seconds)
        .entrySet().stream()
            .filter(
                entry ->
                    entry.getValue().status() == Status.OK && !isMeasured(others, entry.getKey()))
            .filter(entry -> !isLost(entry.getKey()))
            .map(Map.Entry::getValue)
            .toList();
  }

  /** Returns the geometric mean of some ratios, and of their intervals' ends. */
  public static Estimate mean(List<Ratio> ratios) {
    ToDoubleFunction<ToDoubleFunction<Estimate>> mean =
        part ->
            Math.exp(
                ratios.stream()
                    .mapToDouble(ratio -> Math.log(part.applyAsDouble(ratio.ratio())))
                    .average()
                    .orElseThrow());
    return new Estimate(
        mean.applyAsDouble(Estimate::median),
        mean.applyAsDouble(Estimate::low),
        mean.applyAsDouble(Estimate::high));
  }

  private Optional<Ratio> ratio(CellResult one, CellResult other, Span span) {
    return one.time(span)
        .flatMap(before -> other.time(span).map(after -> after.over(before)))
        .map(
            ratio ->
                new Ratio(
                    one,
                    other,
                    span,
                    ratio,
                    isLessAccurate(other, one) ? Verdict.LESS_ACCURATE : verdict(ratio)));
  }

  public static boolean isLessAccurate(CellResult result, CellResult than) {
    return than.recallOrOne() - result.recallOrOne() > QUALITY_TOLERANCE
        || result.distanceRatioOrOne() - than.distanceRatioOrOne() > QUALITY_TOLERANCE;
  }

  private Verdict verdict(Estimate ratio) {
    double maxRatio = 1 + tolerance;
    if (ratio.low() > maxRatio) {
      return Verdict.SLOWER;
    }
    if (ratio.high() < 1 / maxRatio) {
      return Verdict.FASTER;
    }
    return ratio.high() <= maxRatio && ratio.low() >= 1 / maxRatio
        ? Verdict.SAME
        : Verdict.INCONCLUSIVE;
  }

  /**
   * Indexes a run's results by keys that match across runs: a data file is identified by its
   * checksum, and a thread count matters only if either run has several.
   */
  private Map<Key, CellResult> index(Run run) {
    boolean anyBackend = acrossBackends();
    boolean pools =
        Stream.of(first, second)
            .anyMatch(
                each ->
                    each.results().stream()
                            .map(result -> result.cell().method().threads())
                            .filter(threads -> threads > 0)
                            .distinct()
                            .count()
                        > 1);
    Map<Key, CellResult> index = new LinkedHashMap<>();
    for (CellResult result : run.results()) {
      Problem asked = result.cell().problem();
      Method method = result.cell().method();
      boolean usualPool = !pools || method.threads() == run.info().machine().threads();
      index.putIfAbsent(
          new Key(
              asked.withData(run.info().checksums().getOrDefault(asked.data(), asked.data())),
              new Method(
                  method.algorithm(),
                  anyBackend ? "" : method.backend(),
                  usualPool ? 0 : method.threads(),
                  method.params())),
          result);
    }
    return index;
  }

  private static Stream<CellResult> on(Map<Key, CellResult> results, Problem problem) {
    return results.entrySet().stream()
        .filter(entry -> entry.getKey().problem().equals(problem))
        .map(Map.Entry::getValue);
  }

  private boolean isLost(Key key) {
    CellResult result = seconds.get(key);
    return result != null
        && result.status() != Status.OK
        && result.status() != Status.UNSUPPORTED
        && isMeasured(firsts, key);
  }

  private static boolean isMeasured(Map<Key, CellResult> results, Key key) {
    CellResult result = results.get(key);
    return result != null && result.status() == Status.OK;
  }
}
