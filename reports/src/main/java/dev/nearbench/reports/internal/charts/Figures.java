package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Winners;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.SweepResults;
import java.util.ArrayList;
import java.util.List;

/**
 * The charts of a sweep.
 *
 * @param first the main charts
 * @param more the remaining charts of speed-ups
 */
public record Figures(List<Figure> first, List<Figure> more) {
  public static Figures of(SweepResults sweep) {
    List<Figure> first = new ArrayList<>(ScalingPlots.of(sweep));
    List<Figure> more = new ArrayList<>();
    if (sweep.tradesRecall()) {
      first.add(new RecallChart(sweep));
    }
    // A lone cell has nothing to be drawn against.
    if (sweep.entries().size() > 1) {
      SweepPlots plots = new SweepPlots(sweep);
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
}
