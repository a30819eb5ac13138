package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * One method's Pareto frontier on a problem: those of its settings that no other of them beats on
 * both recall and queries a second. A method here is an algorithm on one backend of one run.
 *
 * @param points in order of rising recall, and so of falling speed
 * @param lowestTarget the least recall that it was tuned to, or 0 if some setting was not tuned
 */
public record Frontier(
    String name, Run run, String scope, List<CellResult> points, double lowestTarget) {
  /** Recall is spread out by the logarithm of the share that is missed, down to this share. */
  private static final double MIN_MISSED = 1e-4;

  /** A point stands for a recall if it misses at most this much more, and at most a fifth more. */
  private static final double TOLERANCE = 0.005;

  /** Returns the frontier of each method that has a time. */
  public static List<Frontier> of(Tradeoff tradeoff, String scope) {
    Map<String, List<SweepResults.Entry>> byName = new LinkedHashMap<>();
    for (SweepResults.Entry entry : tradeoff.entries()) {
      if (entry.result().queryRate(scope).isPresent()) {
        byName.computeIfAbsent(nameOf(entry, tradeoff), name -> new ArrayList<>()).add(entry);
      }
    }
    List<Frontier> frontiers = new ArrayList<>();
    byName.forEach(
        (name, entries) -> {
          List<CellResult> results = entries.stream().map(SweepResults.Entry::result).toList();
          frontiers.add(
              new Frontier(
                  name,
                  entries.get(0).run(),
                  scope,
                  undominated(results, scope),
                  results.stream()
                      .mapToDouble(
                          result ->
                              Double.parseDouble(result.cell().method().targetRecall().orElse("0")))
                      .min()
                      .orElseThrow()));
        });
    return frontiers;
  }

  /** Returns a recall's place on an axis on which 0.9 is 1, 0.99 is 2, and so on up to 4. */
  public static double nines(double recall) {
    return -Math.log10(Math.max(MIN_MISSED, 1 - recall));
  }

  public Method method() {
    return points.get(0).cell().method();
  }

  /** Returns whether it compares every pair, or is otherwise exact. */
  public boolean exact() {
    return !points.get(0).approximate() || method().scans();
  }

  public Estimate rate(CellResult point) {
    return point.queryRate(scope).orElseThrow();
  }

  /** Returns the quickest setting that reaches a recall. */
  public Optional<CellResult> reaching(double recall) {
    double least = recall - Math.min(TOLERANCE, (1 - recall) / 5);
    return points.stream()
        .filter(point -> point.recallOrOne() >= recall)
        .findFirst()
        .or(
            () ->
                Optional.of(points.get(points.size() - 1))
                    .filter(best -> best.recallOrOne() >= least));
  }

  /**
   * Returns the queries a second at a recall, on the straight line between the two settings around
   * it as the chart draws them. Nothing is extrapolated, and a recall below all that it was tuned
   * to has no rate.
   */
  public Optional<Estimate> rateAt(double recall) {
    return reaching(recall)
        .filter(any -> recall >= lowestTarget)
        .map(
            above -> {
              int place = points.indexOf(above);
              Estimate slower = rate(above);
              if (place == 0 || above.recallOrOne() <= recall) {
                return slower;
              }
              CellResult below = points.get(place - 1);
              double share =
                  (nines(above.recallOrOne()) - nines(recall))
                      / (nines(above.recallOrOne()) - nines(below.recallOrOne()));
              Estimate faster = rate(below);
              DoubleBinaryOperator between = (slow, fast) -> slow * Math.pow(fast / slow, share);
              return new Estimate(
                  between.applyAsDouble(slower.median(), faster.median()),
                  between.applyAsDouble(slower.low(), faster.low()),
                  between.applyAsDouble(slower.high(), faster.high()));
            });
  }

  /** Returns the setting whose build and size stand for the method's. */
  public CellResult typical() {
    return reaching(TradeoffSummary.USUAL_RECALL).orElse(points.get(points.size() - 1));
  }

  private static List<CellResult> undominated(List<CellResult> results, String scope) {
    ToDoubleFunction<CellResult> rate = result -> result.queryRate(scope).orElseThrow().median();
    List<CellResult> kept = new ArrayList<>();
    for (CellResult result :
        results.stream()
            .sorted(
                Comparator.comparingDouble(rate)
                    .thenComparingDouble(CellResult::recallOrOne)
                    .reversed())
            .toList()) {
      if (kept.isEmpty() || result.recallOrOne() > kept.get(kept.size() - 1).recallOrOne()) {
        kept.add(result);
      }
    }
    return kept;
  }

  private static String nameOf(SweepResults.Entry entry, Tradeoff tradeoff) {
    Method method = entry.cell().method();
    long runs = tradeoff.entries().stream().map(each -> each.run().name()).distinct().count();
    long pools =
        tradeoff.entries().stream()
            .map(each -> each.cell().method().threads())
            .filter(count -> count > 0)
            .distinct()
            .count();
    return (runs > 1 ? entry.run().name() + ": " : "")
        + entry.run().title(method)
        + " on "
        + entry.run().info().machine().label(method.backend())
        + (pools > 1 && method.threads() > 0 ? " threads=" + method.threads() : "");
  }
}
