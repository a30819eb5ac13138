package dev.nearbench.bench.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HarnessTest {
  @Test
  void everyAlgorithmRunsAtItsSmallestSizeBeforeAnyRunsAtALargerOne() {
    List<Cell> cells =
        List.of(
            cell("a", 10),
            cell("a", 1000),
            cell("a", 100),
            cell("b", 5000),
            cell("b", 500),
            cell("c", 10));
    assertThat(IntStream.range(0, cells.size()).boxed().sorted(Harness.smallFirst(cells)))
        .containsExactly(0, 5, 4, 2, 3, 1);
  }

  private static Cell cell(String algorithm, int n) {
    return new Cell(
        "",
        new Problem("knn", "uniform", n, 5, 2, 1, "l2", Map.of()),
        new Method(algorithm, "cuda", 0, Map.of()));
  }
}
