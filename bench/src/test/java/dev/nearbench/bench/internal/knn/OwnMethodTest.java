package dev.nearbench.bench.internal.knn;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import java.io.Serializable;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnMethodTest {
  @Test
  void aGraphIsNotTunedToTheBeamsThatBruteForceServes() {
    assertThatThrownBy(() -> searchGraph(10, Map.of("degree", "3", "recall", "0.999")))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageEndingWith("with beam=1024");
  }

  @Test
  void bruteForceIsNotTimedAsAGraph() {
    searchGraph(10, Map.of("beam", "1024"));
    assertThatThrownBy(() -> searchGraph(10, Map.of("beam", "1025")))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageStartingWith("it needs beam=1025 here");
    assertThatThrownBy(() -> searchGraph(1100, Map.of("beam", "16")))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageStartingWith("it needs beam=1100 here");
    // So few edges make the default beam that wide.
    assertThatThrownBy(() -> searchGraph(10, Map.of("degree", "2", "beam", "auto")))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageEndingWith("searches by brute force instead");
  }

  private static void searchGraph(int k, Map<String, String> params) {
    Cell cell =
        new Cell(
            "",
            new Problem("knn", "uniform", 4000, 10, 32, k, "l2", Map.of()),
            new Method("graph", "cpu-parallel", 0, params));
    Workload workload = Catalog.familyOf("graph").workload(cell, new Inputs(1));
    Serializable truth = workload.reference();
    try (Backend backend = Backends.open("cpu-parallel")) {
      workload.build(backend, false, new Stopwatch()).call(cell, truth, false, new Stopwatch());
    }
  }
}
