package dev.nearbench.reports.internal.analysis;

import dev.nearbench.reports.internal.model.Claim;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Table;
import java.util.List;

/**
 * A claim beside what a run measured.
 *
 * @param measured the figures in words, or what was missing
 */
public record Verdict(Claim claim, Outcome outcome, String measured) {
  /** Whether the figures bear the claim out. */
  public enum Outcome {
    HOLDS("holds"),
    FAILS("does not hold"),
    UNTESTED("not testable here");

    private final String words;

    Outcome(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  /** Judges each claim of a run's study. */
  public static List<Verdict> all(Run run) {
    return Claim.of(run).stream().map(claim -> new ClaimJudge(run, claim).verdict()).toList();
  }

  /** Returns what was measured, followed by our own result if the claim could not be tested. */
  public String evidence() {
    return outcome == Outcome.UNTESTED && claim.reference() != null
        ? measured.replaceFirst("\\.?$", ".") + " In our published run: " + claim.reference()
        : measured;
  }

  public static Table table(List<Verdict> verdicts) {
    return new Table(
        List.of("claim", "measured", "verdict"),
        verdicts.stream()
            .map(
                verdict ->
                    List.of(verdict.claim.says(), verdict.evidence(), verdict.outcome.toString()))
            .toList());
  }
}
