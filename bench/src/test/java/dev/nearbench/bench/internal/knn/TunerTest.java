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

class TunerTest {
  @Test
  void aGraphIsNotTunedToTheBeamsThatBruteForceServes() {
    Cell cell =
        new Cell(
            "",
            new Problem("knn", "uniform", 4000, 10, 32, 10, "l2", Map.of()),
            new Method("graph", "cpu-parallel", 0, Map.of("degree", "3", "recall", "0.999")));
    Workload workload = Catalog.familyOf("graph").workload(cell, new Inputs(1));
    Serializable truth = workload.reference();
    try (Backend backend = Backends.open("cpu-parallel")) {
      Workload.Built graph = workload.build(backend, false, new Stopwatch());
      assertThatThrownBy(() -> graph.call(cell, truth, false, new Stopwatch()))
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageEndingWith("with beam=1024");
    }
  }
}
