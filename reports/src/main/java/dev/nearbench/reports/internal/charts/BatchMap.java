package dev.nearbench.reports.internal.charts;

import dev.nearbench.reports.internal.analysis.Frontier;
import dev.nearbench.reports.internal.analysis.TradeoffSummary;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The method with the most queries a second at each size of batch and each usual recall, end to
 * end.
 *
 * @param batches one problem at several sizes of batch, ascending
 * @param cpuOnly whether the methods on a GPU are left out
 */
public record BatchMap(List<Tradeoff> batches, boolean cpuOnly, Palette palette) implements Figure {
  private static final List<Double> RECALLS = TradeoffSummary.RECALLS;

  /**
   * Returns a map of each problem whose batch was swept, and another for the CPU if a GPU took part
   * too.
   */
  public static List<Figure> findIn(List<Tradeoff> tradeoffs, Palette palette) {
    Map<List<Object>, List<Tradeoff>> groups = new LinkedHashMap<>();
    tradeoffs.stream()
        .sorted(Comparator.comparingInt(Tradeoff::batch))
        .forEach(
            each ->
                groups
                    .computeIfAbsent(
                        List.of(each.label(), each.problem().withoutParam(Problem.BATCH)),
                        key -> new ArrayList<>())
                    .add(each));
    List<Figure> maps = new ArrayList<>();
    for (List<Tradeoff> group : groups.values()) {
      if (group.size() > 1) {
        maps.add(new BatchMap(group, false, palette));
        if (Frontier.of(group.get(0), Span.END_TO_END).stream()
                .map(TradeoffSummary::onCpu)
                .distinct()
                .count()
            > 1) {
          maps.add(new BatchMap(group, true, palette));
        }
      }
    }
    return maps;
  }

  @Override
  public String title() {
    return "Fastest method" + (cpuOnly ? " on the CPU" : "") + " by batch and recall";
  }

  @Override
  public Table numbers() {
    List<List<String>> rows = new ArrayList<>();
    for (Tradeoff batch : batches) {
      for (double recall : RECALLS) {
        ranked(batch, recall).stream()
            .limit(1)
            .forEach(
                best ->
                    rows.add(
                        List.of(
                            Integer.toString(batch.batch()),
                            Double.toString(recall),
                            best.name(),
                            Formats.decimal(best.rateAt(recall).orElseThrow().median()))));
      }
    }
    return new Table(List.of("batch", "recall", "method", "queries/s"), rows);
  }

  @Override
  public String subtitle() {
    Tradeoff first = batches.get(0);
    return SweepPlots.subtitle(
        first.problem().withoutParam(Problem.BATCH).settings(), first.entries());
  }

  @Override
  public Drawing drawing() {
    return new LabelledGrid(
            batches.stream().map(each -> "batch = " + Formats.compact(each.batch())).toList(),
            RECALLS.stream().map(recall -> "recall " + recall).toList(),
            (x, y) -> tile(ranked(batches.get(x), RECALLS.get(y)), RECALLS.get(y)))
        .drawing();
  }

  private LabelledGrid.Tile tile(List<Frontier> ranked, double recall) {
    if (ranked.isEmpty()) {
      return LabelledGrid.Tile.EMPTY;
    }
    Frontier best = ranked.get(0);
    Estimate rate = best.rateAt(recall).orElseThrow();
    String standing =
        ranked.stream()
            .skip(1)
            .findFirst()
            .map(
                next -> {
                  Estimate lead = rate.over(next.rateAt(recall).orElseThrow());
                  return (lead.low() > 1 ? Formats.number(lead.median()) + "× " : "level with ")
                      + next.name();
                })
            .orElse("the only one measured");
    return new LabelledGrid.Tile(
        Theme.faded(palette.ofMethod(best.run(), best.method()), 90),
        List.of(best.name(), Formats.number(rate.median()) + " queries/s", standing));
  }

  private List<Frontier> ranked(Tradeoff batch, double recall) {
    return TradeoffSummary.ranked(
        Frontier.of(batch, Span.END_TO_END).stream()
            .filter(each -> !cpuOnly || TradeoffSummary.onCpu(each))
            .toList(),
        recall);
  }
}
