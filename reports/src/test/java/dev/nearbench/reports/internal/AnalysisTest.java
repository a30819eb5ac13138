package dev.nearbench.reports.internal;

import static dev.nearbench.reports.internal.Runs.cell;
import static dev.nearbench.reports.internal.Runs.phased;
import static dev.nearbench.reports.internal.Runs.run;
import static dev.nearbench.reports.internal.Runs.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.analysis.Findings;
import dev.nearbench.reports.internal.analysis.Verdict;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisTest {
  /** The GPU is half as fast as the CPU at n = 10, and 4.4 to 5.6 times as fast at n = 100. */
  private static final CellResult[] RACE = {
    timed("", "a", "cuda", 10, 2.0),
    timed("", "a", "cpu-serial", 10, 1.0),
    timed("", "a", "cuda", 100, 9.0, 11.4),
    timed("", "a", "cpu-serial", 100, 50.0)
  };

  @ParameterizedTest
  @CsvSource({
    "faster, 1, FAILS, 0.5 times as fast at n=10",
    "faster-at-largest, 4, HOLDS, at n=100",
    "faster-at-largest, 4.5, FAILS, 4.9 (4.39–5.56)",
    "grows, 1, HOLDS, 0.5 at n=10 and 4.9 at n=100",
    "even, 5, FAILS, 5.1 times",
    "even, 6, HOLDS, 5.1 times",
    "differs, 1, UNTESTED, lacks",
    "rate, 0.4, HOLDS, 0.49 queries",
    "rate, 1, FAILS, 0.49 queries",
    "beyond-memory, 1, HOLDS, matrix"
  })
  void aVerdictFollowsFromTheFigures(
      String test, double factor, Verdict.Outcome outcome, String words) {
    Verdict verdict = verdict(claim(test, factor), true, RACE);
    assertThat(verdict.outcome()).isEqualTo(outcome);
    assertThat(verdict.measured()).contains(words);
  }

  @Test
  void withoutAGpuOrAnOpponentAClaimIsNotTestableAndAWrongAnswerFailsIt() {
    String claim = claim("faster", 1);
    Verdict noGpu = verdict(claim, false, timed("", "a", "cpu-parallel", 10, 0.5), RACE[1]);
    assertThat(noGpu.outcome()).isEqualTo(Verdict.Outcome.UNTESTED);
    assertThat(noGpu.measured()).startsWith("No GPU took part. On cpu-parallel: 2 ");

    CellResult absent = CellResult.skipped(RACE[1].cell(), Status.UNSUPPORTED, "absent");
    Verdict noOpponent = verdict(claim, true, RACE[0], absent);
    assertThat(noOpponent.outcome()).isEqualTo(Verdict.Outcome.UNTESTED);
    assertThat(noOpponent.measured()).contains("absent");

    CellResult wrong = CellResult.hole(RACE[0].cell(), Status.WRONG, "no");
    assertThat(verdict(claim, true, RACE[2], RACE[3], wrong).outcome())
        .isEqualTo(Verdict.Outcome.FAILS);
  }

  @Test
  void findingsGiveTheWinnerTheCrossoverAndTheQueriesThatRepayAnIndex() {
    // With transfers the GPU takes 4 times as long at n = 100 and a quarter at 10,000, so they meet
    // at 1,000.
    // The tree costs 30 ms more to build, and saves 10 ms on 5 queries.
    Run run =
        run(
            phased("brute-force", "cuda", 100, 1, 2, 5),
            phased("brute-force", "cpu-serial", 100, 1, 1, 0),
            phased("brute-force", "cuda", 10_000, 1, 11, 8),
            phased("kd-tree", "cuda", 10_000, 31, 1, 8),
            phased("brute-force", "cpu-serial", 10_000, 1, 79, 0));
    assertThat(Findings.of(SweepResults.findIn(List.of(run)).get(0), run).orElseThrow())
        .contains(
            "brute-force on cpu-serial at n = 100; kd-tree on cuda at n = 10k, 79 times as fast",
            "with its build and transfers, the GPU overtakes the CPU near n = 1k",
            "building kd-tree on cuda pays after about 15 queries");
  }

  @Test
  void aRivalsBruteForceIsNoIndexToRepay() {
    Run run =
        run(
            phased("brute-force", "cuda", 100, 1, 2, 5),
            phased("brute-force", "cuda", 10_000, 1, 11, 8),
            phased("brute-force-plugin", "cuda", 10_000, 2, 70, 8),
            phased("pytorch", "cuda", 10_000, 2, 90, 8));
    assertThat(Findings.of(SweepResults.findIn(List.of(run)).get(0), run).orElseThrow())
        .contains("brute-force on cuda")
        .doesNotContain("building");
  }

  @Test
  void aComparisonJudgesWholeIntervalsAndListsWhatItCannotMatch() {
    Run first =
        run(
            Stream.of("faster", "slower", "same", "inconclusive", "lost", "alone")
                .map(name -> timed("", name, "cuda", 10, 100.0))
                .toArray(CellResult[]::new));
    Run second =
        run(
            timed("", "faster", "cuda", 10, 25.0),
            timed("", "slower", "cuda", 10, 200.0),
            timed("other label", "same", "cuda", 10, 98.0, 102.0),
            timed("", "inconclusive", "cuda", 10, 50.0, 150.0),
            CellResult.hole(cell("", "lost", "cuda", 10), Status.TIMEOUT, "slow"),
            timed("", "alone", "opencl", 10, 1.0));
    Comparison comparison = new Comparison(first, second, 0.05);
    assertThat(comparison.ratios())
        .hasSize(4)
        .allMatch(
            ratio -> ratio.verdict().toString().equals(ratio.first().cell().method().algorithm()));
    assertThat(Comparison.mean(comparison.ratios()).median())
        .isCloseTo(Math.pow(0.5, 0.25), within(1e-9));
    assertThat(comparison.lost()).hasSize(1);
    assertThat(comparison.unmatched(true)).hasSize(1);
    assertThat(comparison.unmatched(false)).hasSize(1);
  }

  @Test
  void runsOfOneBackendEachAreComparedAcrossThem() {
    Comparison comparison = new Comparison(run(RACE[0]), run(RACE[1]), 0.05);
    assertThat(comparison.ratios()).singleElement().matches(ratio -> ratio.ratio().median() == 0.5);
  }

  private static Verdict verdict(String study, boolean withGpu, CellResult... results) {
    return Verdict.all(run(study, withGpu, results)).get(0);
  }

  private static String claim(String test, double factor) {
    return "{'claims': [{'says': '', 'case': [], 'test': '"
        + test
        + "', 'phase': 'query', 'factor': "
        + factor
        + ", 'of': {'backend': ['gpu']}, 'against': {'backend': ['cpu-serial']}}]}";
  }
}
