package dev.nearbench.bench.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.bench.internal.fork.ForkRequest;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasurementTest {
  private static final Cell CELL =
      new Cell(
          "",
          new Problem("knn", "uniform", 500, 20, 4, 3, "l2", Map.of()),
          new Method("brute-force", "cpu-serial", 0, Map.of()));

  /** Forks are separated by slashes. */
  @ParameterizedTest
  @CsvSource({
    "1971 226 105, true, UNSTEADY",
    "10 10 5, true, UNSTEADY",
    "1 5 25, true, UNSTEADY",
    "10 10 10, false, UNSTEADY",
    "1971 226 105 / 900 300 100 / 2 2 2, true, UNSTEADY",
    "1971 226 105 / 2 2 2 / 2 2 2, true, OK",
    "10 5.1 5, true, OK",
    "5 5.1 9, true, OK",
    "0.004 0.012 0.002, true, OK",
    "7, true, OK"
  })
  void onlyASettledTimeIsOk(String iterations, boolean warmedUp, Status status) {
    List<List<Double>> forks =
        Stream.of(iterations.split(" / "))
            .map(fork -> Stream.of(fork.split(" ")).map(Double::valueOf).toList())
            .toList();
    ForkRequest.Notes notes =
        new ForkRequest.Notes(0, warmedUp, 0, Map.of(), Map.of(CellResult.OTHER_LOAD, 0.8), null);
    CellResult result =
        new Measurement(
                List.of(new Timing(Span.WHOLE, forks)), Collections.nCopies(forks.size(), notes))
            .result(CELL, Plan.machine(List.of()));
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.time(Span.WHOLE).isPresent()).isEqualTo(status == Status.OK);
    assertThat(result.underLoad()).isTrue();
  }

  @Test
  void forksGetNoFlagThatChoosesAFasterPathThanTheLaunchers() {
    assertThat(JmhSettings.of(Study.named("test"), "").jvmArguments())
        .allMatch(flag -> flag.startsWith("-XX:Tier") || flag.endsWith("=jdk.incubator.vector"));
  }
}
