package dev.nearbench.reports.internal.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Span;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The recall or distance ratio that an approximate method needs for its speed to count. */
record QualityRequirement(Claim claim) {
  /** What a claim that states no quality is held to. */
  private static final double DEFAULT_RECALL = 0.95;

  boolean isStated() {
    return claim.recall() != null || claim.distanceRatio() != null;
  }

  boolean isMetBy(CellResult result) {
    if (!result.approximate()) {
      return true;
    }
    return isStated()
        ? result.recallOrOne() >= requireNonNullElse(claim.recall(), 0.0)
            && result.distanceRatioOrOne()
                <= requireNonNullElse(claim.distanceRatio(), Double.POSITIVE_INFINITY)
        : !timesTheSearch() || result.recallOrOne() >= DEFAULT_RECALL;
  }

  /** Describes the worst quality among some results and the requirement, unless all are exact. */
  String describe(List<CellResult> results) {
    List<CellResult> approximate = results.stream().filter(CellResult::approximate).toList();
    if (approximate.isEmpty()) {
      return "";
    }
    return " The least recall is "
        + Formats.recall(
            Collections.min(approximate, Comparator.comparingDouble(CellResult::recallOrOne)))
        + (claim.distanceRatio() == null
            ? ""
            : ", and the greatest distance ratio "
                + Formats.distanceRatio(
                    Collections.max(
                        approximate, Comparator.comparingDouble(CellResult::distanceRatioOrOne))))
        + requirement()
        + ".";
  }

  private String requirement() {
    if (!isStated()) {
      return timesTheSearch()
          ? "; the claim states no 'recall' or 'distance-ratio', so it needs a recall of "
              + DEFAULT_RECALL
          : "";
    }
    return Stream.concat(
            Stream.ofNullable(claim.recall())
                .map(min -> "a recall of at least " + Formats.decimal(min)),
            Stream.ofNullable(claim.distanceRatio())
                .map(max -> "a distance ratio of at most " + Formats.decimal(max)))
        .collect(Collectors.joining(" and ", "; the claim needs ", ""));
  }

  /** The steps of a build do the same work whatever recall a search then reaches. */
  private boolean timesTheSearch() {
    return List.of(Span.QUERY, Span.TOTAL).contains(claim.span().phase());
  }
}
