package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.RunInfo;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Table;
import dev.nearbench.reports.internal.model.Tradeoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A problem's methods at equal recall, end to end: as a table, and in words. */
public final class TradeoffSummary {
  static final double USUAL_RECALL = 0.95;

  public static final List<Double> RECALLS = List.of(0.9, USUAL_RECALL, 0.99);
  private static final Span BUILD = new Span(Span.BUILD, Span.END_TO_END);

  private final List<Frontier> frontiers;
  private final String batching;

  public TradeoffSummary(Tradeoff tradeoff) {
    frontiers = Frontier.of(tradeoff, Span.END_TO_END);
    int batch = tradeoff.batch();
    batching = batch == 1 ? "one query a call" : Formats.number(batch) + " queries a call";
  }

  /** Returns a method's build time in milliseconds. */
  public static Optional<Double> buildMs(Frontier frontier) {
    return frontier.typical().time(BUILD).map(Estimate::median);
  }

  /** Returns a method's index size in MiB. */
  public static Optional<Double> mebibytes(Frontier frontier) {
    return Optional.ofNullable(frontier.typical().measures().get(CellResult.INDEX_BYTES))
        .map(bytes -> bytes / (1 << 20));
  }

  /** Returns each method's queries a second at the usual recalls, its build and its size. */
  public Table table() {
    List<String> headings = new ArrayList<>(List.of("method"));
    RECALLS.forEach(recall -> headings.add("queries/s at " + recall));
    headings.addAll(List.of("p50 ms at 0.95", "p99 ms at 0.95", "build s", "index MiB", "library"));
    return new Table(headings, frontiers.stream().map(TradeoffSummary::row).toList())
        .withoutEmptyColumns();
  }

  /**
   * Returns a sentence for each recall, or for several with one outcome, and one on what the builds
   * repay.
   */
  public List<String> findings() {
    Map<String, List<String>> recallsByOutcome = new LinkedHashMap<>();
    List<Frontier> onCpu = frontiers.stream().filter(TradeoffSummary::onCpu).toList();
    for (double recall : RECALLS) {
      leaders(frontiers, recall)
          .ifPresent(
              all -> {
                boolean gpuLeads = !onCpu(ranked(frontiers, recall).get(0));
                String cpu =
                    leaders(onCpu, recall)
                        .filter(text -> gpuLeads)
                        .map(text -> " On the CPU, " + text)
                        .orElse("");
                recallsByOutcome
                    .computeIfAbsent(all + cpu, outcome -> new ArrayList<>())
                    .add(Double.toString(recall));
              });
    }
    List<String> findings = new ArrayList<>();
    recallsByOutcome.forEach(
        (outcome, recalls) ->
            findings.add("At recall " + anyOf(recalls) + ", with " + batching + ", " + outcome));
    List<String> repayments =
        ranked(frontiers, USUAL_RECALL).stream()
            .filter(frontier -> !frontier.exact())
            .flatMap(frontier -> repayment(frontier).stream())
            .toList();
    if (!repayments.isEmpty()) {
      findings.add(
          "At recall "
              + USUAL_RECALL
              + ", against the quickest exact search on its backend, "
              + String.join("; ", repayments)
              + ".");
    }
    return findings;
  }

  /** Returns a list such as "a, b or c". */
  private static String anyOf(List<String> words) {
    int last = words.size() - 1;
    return (last == 0 ? "" : String.join(", ", words.subList(0, last)) + " or ") + words.get(last);
  }

  private static List<String> row(Frontier frontier) {
    List<String> row = new ArrayList<>(List.of(frontier.name()));
    RECALLS.forEach(
        recall -> row.add(frontier.rateAt(recall).map(Formats::estimate).orElse("not measured")));
    for (String percentile : List.of(Span.P50, Span.P99)) {
      Span span = new Span(percentile, Span.END_TO_END);
      row.add(
          Formats.median(frontier.reaching(USUAL_RECALL).flatMap(point -> point.time(span)), ""));
    }
    row.add(buildMs(frontier).map(ms -> Formats.number(ms / 1e3)).orElse(""));
    row.add(mebibytes(frontier).map(Formats::number).orElse(""));
    row.add(frontier.run().library(frontier.method()).map(RunInfo.Library::version).orElse(""));
    return row;
  }

  private static Optional<String> leaders(List<Frontier> methods, double recall) {
    List<Frontier> ranked = ranked(methods, recall);
    if (ranked.isEmpty()) {
      return Optional.empty();
    }
    Estimate rate = ranked.get(0).rateAt(recall).orElseThrow();
    String first =
        ranked.get(0).name() + " answers " + Formats.number(rate.median()) + " queries a second";
    if (ranked.size() == 1) {
      return Optional.of(first + "; no other method was measured at that recall.");
    }
    Estimate lead = rate.over(ranked.get(1).rateAt(recall).orElseThrow());
    return Optional.of(
        first
            + (lead.low() > 1
                ? ", " + Formats.number(lead.median()) + " times as many as the next, "
                : ", which is within the noise of ")
            + ranked.get(1).name()
            + ".");
  }

  /** Takes the time of a search to be in proportion to its queries. */
  private Optional<String> repayment(Frontier index) {
    return ranked(frontiers, USUAL_RECALL).stream()
        .filter(
            other ->
                other.exact()
                    && other.run().name().equals(index.run().name())
                    && other.method().backend().equals(index.method().backend())
                    && other.method().threads() == index.method().threads())
        .findFirst()
        .map(
            exact -> {
              double savedMs =
                  1e3 / median(exact, USUAL_RECALL) - 1e3 / median(index, USUAL_RECALL);
              double extraMs = buildMs(index).orElse(0.0) - buildMs(exact).orElse(0.0);
              if (savedMs <= 0) {
                return index.name() + " is no quicker, and never repays its build";
              }
              return index.name()
                  + (extraMs <= savedMs
                      ? " is quicker from its first query, with the builds counted"
                      : " repays its build after about "
                          + Formats.roughly(Math.ceil(extraMs / savedMs))
                          + " queries");
            });
  }

  /** Returns the methods that reach a recall, the quickest first. */
  public static List<Frontier> ranked(List<Frontier> methods, double recall) {
    return methods.stream()
        .filter(frontier -> frontier.rateAt(recall).isPresent())
        .sorted(Comparator.comparingDouble(frontier -> -median(frontier, recall)))
        .toList();
  }

  private static double median(Frontier frontier, double recall) {
    return frontier.rateAt(recall).orElseThrow().median();
  }

  public static boolean onCpu(Frontier frontier) {
    return frontier.run().info().machine().onCpu(frontier.method().backend());
  }
}
