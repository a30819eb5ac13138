package dev.nearbench.reports.internal;

import static dev.nearbench.reports.internal.Runs.approximate;
import static dev.nearbench.reports.internal.Runs.phased;
import static dev.nearbench.reports.internal.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nearbench.reports.internal.analysis.Comparison;
import dev.nearbench.reports.internal.analysis.Findings;
import dev.nearbench.reports.internal.analysis.Verdict;
import dev.nearbench.reports.internal.model.Baseline;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Run;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.SweepResults;
import dev.nearbench.reports.internal.text.ComparisonText;
import dev.nearbench.reports.internal.text.Summary;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Figures that are true as numbers, and would mislead as they stand. */
class MisleadingFiguresTest {
  private static final CellResult EXACT = phased("kd-tree", "cuda", 100, 1, 30, 1);
  private static final CellResult QUICK = phased("shifted-sort", "cuda", 100, 1, 1, 1);
  private static final CellResult ROUGH = approximate(QUICK, 0.003, 1.05);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "0.003|\"\"|UNTESTED|states no 'recall'",
        "0.99|\"\"|HOLDS|recall of 0.95",
        "0.003|'recall': 0.9,|FAILS|needs a recall of at least 0.9",
        "0.9|'recall': 0.9,|HOLDS|needs a recall of at least 0.9",
        "0.003|'distance-ratio': 1.1,|HOLDS|distance ratio 1.0500; the claim needs a distance ratio of at most 1.1",
        "0.003|'distance-ratio': 1.01,|FAILS|at most 1.01"
      })
  void aClaimHoldsOnlyAtTheQualityThatItNeeds(
      double recall, String quality, Verdict.Outcome outcome, String words) {
    Verdict verdict = verdict(quality, EXACT, approximate(QUICK, recall, 1.05));
    assertThat(verdict.outcome()).isEqualTo(outcome);
    assertThat(verdict.measured()).contains("The least recall is " + recall, words);
  }

  @Test
  void aSettingThatIsFastOnlyAtALowRecallDoesNotCount() {
    CellResult good = approximate(phased("shifted-sort", "cuda", 100, 1, 60, 1), 0.99, 1);
    Verdict verdict = verdict("'recall': 0.9,", EXACT, ROUGH, good);
    assertThat(verdict.outcome()).isEqualTo(Verdict.Outcome.FAILS);
    assertThat(verdict.measured()).startsWith("0.5 times");
  }

  @Test
  void aLoneMethodIsNotTheFastestAndAnApproximateOneComesWithItsRecall() {
    assertThat(findings(ROUGH))
        .isEqualTo(
            "The only query measured is shifted-sort on cuda, in 1 ms, at a recall of 0.0030.");
    assertThat(findings(EXACT, ROUGH))
        .contains("The only exact query measured is kd-tree", "recall of 0.0030")
        .doesNotContain("fastest");
    assertThat(
            findings(
                    ROUGH,
                    approximate(phased("shifted-sort", "cpu-serial", 100, 1, 9, 0), 0.003, 1.05))
                .split("(?<=\\.) "))
        .hasSize(2)
        .allMatch(sentence -> sentence.contains("recall of 0.0030"));
    assertThat(
            findings(
                EXACT,
                phased("kd-tree", "cpu-serial", 100, 1, 90, 0),
                phased("kd-tree", "cuda", 1000, 1, 40, 1)))
        .contains(
            "The fastest query is kd-tree on cuda at n = 100,",
            "The only query measured is kd-tree on cuda at n = 1k.");
  }

  @Test
  void aComparisonShowsRecallAndDoesNotCallItsLossFaster() {
    Comparison comparison =
        new Comparison(
            run(approximate(phased("shifted-sort", "cuda", 100, 1, 9, 1), 0.98, 1)),
            run(approximate(QUICK, 0.35, 1)),
            0.05);
    assertThat(comparison.lessAccurate()).hasSize(1);
    assertThat(ComparisonText.of(comparison))
        .contains("0.9800", "0.3500", "less accurate")
        .doesNotContain("faster");
    assertThat(new Comparison(comparison.second(), comparison.first(), 0.05).lessAccurate())
        .isEmpty();
  }

  @Test
  void aLossOfRecallCountsWhenTheSettingsChangedButNotWhenSomeWereOnlyLeftOut() {
    CellResult five = withShifts(approximate(QUICK, 0.98, 1), "5");
    CellResult one = withShifts(approximate(QUICK, 0.35, 1.4), "1");
    Comparison changed = new Comparison(run(EXACT, five), run(EXACT, one), 0.05);
    assertThat(changed.lessAccurate()).containsExactly(new Comparison.Loss(five, one));
    assertThat(ComparisonText.of(changed))
        .containsPattern("shifts=5 +0.9800 +1.0000 +shifts=1 +0.3500 +1.4000");
    assertThat(new Comparison(run(five, one), run(one), 0.05).lessAccurate()).isEmpty();
  }

  private static CellResult withShifts(CellResult result, String shifts) {
    return result.withCell(
        new Cell(
            "",
            result.cell().problem(),
            new Method("shifted-sort", "cuda", 0, Map.of("shifts", shifts))));
  }

  @Test
  void anUnsteadyCellEntersNoSpeedUpOrVerdictAndNoSlowerOneReplacesIt() {
    CellResult parallel = unsteady(phased("kd-tree", "cpu-parallel", 100, 1, 397, 0));
    Run run = run(EXACT, parallel, phased("kd-tree", "cpu-serial", 100, 1, 900, 0));
    assertThat(Baseline.PARALLEL.speedUp(run, EXACT, Runs.QUERY)).isEmpty();
    assertThat(Baseline.BEST_CPU.speedUp(run, EXACT, Runs.QUERY)).isEmpty();
    assertThat(Baseline.SERIAL.speedUp(run, EXACT, Runs.QUERY).orElseThrow().median())
        .isEqualTo(30);
    assertThat(verdict("'recall': 0,", EXACT, parallel, ROUGH).outcome())
        .isEqualTo(Verdict.Outcome.UNTESTED);
  }

  @Test
  void aBusyMachineIsShown() {
    CellResult busy =
        new CellResult(
            EXACT.cell(),
            Status.OK,
            "",
            true,
            EXACT.timings(),
            0,
            1.0,
            Map.of(CellResult.OTHER_LOAD, 0.83));
    assertThat(Summary.of(run(busy))).contains("other processes took 83% of the CPU");
    assertThat(Summary.of(run(EXACT))).doesNotContain("other processes");
  }

  /** Noise can put the resident phases above the whole, as a negative transfer stands for here. */
  @ParameterizedTest
  @ValueSource(doubles = {-111, 0, 20})
  void thePartsOfAChartAddUpToTheTablesTotal(double transfers) {
    Map<String, Double> parts = phased("kd-tree", "cuda", 100, 99, 300, transfers).split();
    assertThat(parts.values().stream().mapToDouble(Double::doubleValue).sum())
        .isCloseTo(399 + transfers, within(1e-9));
  }

  private static CellResult unsteady(CellResult timed) {
    return new CellResult(
        timed.cell(), Status.UNSTEADY, "falling", true, timed.timings(), 0, 1.0, Map.of());
  }

  private static String findings(CellResult... results) {
    Run run = run(results);
    return Findings.of(SweepResults.findIn(List.of(run)).get(0), run).orElseThrow();
  }

  private static Verdict verdict(String quality, CellResult... results) {
    String study =
        "{'claims': [{'says': '', 'case': [], 'test': 'faster', 'phase': 'query', "
            + quality
            + " 'of': {'algorithm': ['shifted-sort']}, 'against': {'algorithm': ['kd-tree']}}]}";
    return Verdict.all(run(study, true, results)).get(0);
  }
}
