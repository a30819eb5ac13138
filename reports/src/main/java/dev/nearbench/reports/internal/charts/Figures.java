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

/**
 * The charts of one section of a report.
 *
 * @param first the main charts
 * @param more those that are folded away
 */
public record Figures(List<Figure> first, List<Figure> more) {
  public static Figures of(SweepResults sweep, Palette palette) {
    List<Figure> first = new ArrayList<>(ScalingPlots.of(sweep));
    List<Figure> more = new ArrayList<>();
    // A lone cell has nothing to be drawn against.
    if (sweep.entries().size() > 1) {
      SweepPlots plots = new SweepPlots(sweep, palette);
      List<Span> headlines =
          Winners.spans(sweep.entries().stream().map(SweepResults.Entry::result));
      for (Span span : sweep.spans()) {
        plots.time(span).ifPresent(first::add);
        if (headlines.contains(span)) {
          plots
              .speedUp(span, Baseline.BEST_CPU)
              .ifPresent(span.equals(Span.WHOLE) ? first::add : more::add);
        }
        if (!span.equals(Span.WHOLE)) {
          plots.speedUp(span, Baseline.SERIAL).ifPresent(more::add);
          plots.speedUp(span, Baseline.PARALLEL).ifPresent(more::add);
        }
      }
    }
    Bars.split(sweep).ifPresent(first::add);
    Bars.ceiling(sweep).ifPresent(first::add);
    return new Figures(first, more);
  }

  public static Figures of(Tradeoff tradeoff, Palette palette) {
    String subtitle = SweepPlots.subtitle(tradeoff.problem().settings(), tradeoff.entries());
    List<Frontier> frontiers = Frontier.of(tradeoff, Span.END_TO_END);
    List<Figure> first = new ArrayList<>(List.of(new FrontierChart(frontiers, subtitle, palette)));
    Bars.ofMethods(
            "Build time",
            subtitle,
            "s",
            frontiers,
            frontier -> TradeoffSummary.buildMs(frontier).map(ms -> ms / 1e3),
            palette)
        .ifPresent(first::add);
    Bars.ofMethods("Index size", subtitle, "MiB", frontiers, TradeoffSummary::mebibytes, palette)
        .ifPresent(first::add);
    boolean hasTransfers =
        tradeoff.entries().stream()
            .map(SweepResults.Entry::result)
            .anyMatch(
                result ->
                    !result.queryRate(Span.RESIDENT).equals(result.queryRate(Span.END_TO_END)));
    return new Figures(
        first,
        hasTransfers
            ? List.of(new FrontierChart(Frontier.of(tradeoff, Span.RESIDENT), subtitle, palette))
            : List.of());
  }
}
