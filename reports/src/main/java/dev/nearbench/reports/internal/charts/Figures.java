package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Frontier;
import dev.nearbench.reports.internal.analysis.TradeoffSummary;
import dev.nearbench.reports.internal.analysis.Winners;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The charts of one section of a report.
 *
 * @param first the main charts
 * @param more those that are folded away
 */
public record Figures(List<Figure> first, List<Figure> more) {
  /** A sweep of one size has only its table, and perhaps the division of its time. */
  public static Figures of(SweepResults sweep, Palette palette) {
    List<Figure> first = new ArrayList<>(ScalingPlots.of(sweep));
    List<Figure> more = new ArrayList<>();
    if (sweep.ticks().size() > 1) {
      SweepPlots plots = new SweepPlots(sweep, palette);
      List<Span> headlines =
          Winners.spans(sweep.entries().stream().map(SweepResults.Entry::result));
      for (Span span : sweep.spans()) {
        plots.time(span).ifPresent(headlines.contains(span) ? first::add : more::add);
      }
      plots.speedUp(Span.WHOLE, Baseline.BEST_CPU).ifPresent(more::add);
    }
    Bars.split(sweep).ifPresent(more::add);
    return new Figures(first, more);
  }

  /**
   * Where each method has only one recall, the table says it all, and the charts are folded away.
   */
  public static Figures of(Tradeoff tradeoff, Palette palette) {
    String subtitle = SweepPlots.subtitle(tradeoff.problem().settings(), tradeoff.entries());
    List<Frontier> frontiers = Frontier.of(tradeoff, Span.END_TO_END);
    List<Figure> first = new ArrayList<>(List.of(new FrontierChart(frontiers, subtitle, palette)));
    List<Figure> more = new ArrayList<>();
    Bars.ofMethods(
            "Build time",
            subtitle,
            "s",
            frontiers,
            frontier -> TradeoffSummary.buildMs(frontier).map(ms -> ms / 1e3),
            palette)
        .ifPresent(first::add);
    Bars.ofMethods("Index size", subtitle, "MiB", frontiers, TradeoffSummary::mebibytes, palette)
        .ifPresent(more::add);
    boolean hasTransfers =
        tradeoff.entries().stream()
            .map(SweepResults.Entry::result)
            .anyMatch(
                result ->
                    !result.queryRate(Span.RESIDENT).equals(result.queryRate(Span.END_TO_END)));
    if (hasTransfers) {
      more.add(new FrontierChart(Frontier.of(tradeoff, Span.RESIDENT), subtitle, palette));
    }
    return tradeoff.hasCurve()
        ? new Figures(first, more)
        : new Figures(List.of(), Stream.concat(first.stream(), more.stream()).toList());
  }
}
