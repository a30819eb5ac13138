package dev.nearbench.bench.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.knn.KnnFamily;
import dev.nearbench.bench.internal.study.Study;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Status;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CellRunnerTest {
  @TempDir Path folder;

  @Test
  void aForkWhoseAnswerDiffersFromTheReferenceGivesNoTime() throws IOException {
    Problem problem = new Problem("knn", "uniform", 500, 20, 4, 3, "l2", Map.of());
    Cell cell = new Cell("", problem, new Method("brute-force", "cpu-serial", 0, Map.of()));
    JmhSettings settings = JmhSettings.of(Study.named("test").quick(), "");
    try (CellRunner runner =
        new CellRunner(new RunFolder(folder), settings, new Inputs(1), Plan.machine(List.of()))) {
      assertThat(measure(runner, cell).status()).isEqualTo(Status.OK);
      try (ObjectOutputStream out =
          new ObjectOutputStream(Files.newOutputStream(folder.resolve(".scratch/reference-0")))) {
        out.writeObject(new KnnFamily().workload(cell, new Inputs(2)).reference());
      }
      CellResult result = measure(runner, cell);
      assertThat(result.status()).isEqualTo(Status.WRONG);
      assertThat(result.reason()).contains("the answer is id");
      assertThat(result.timings()).isEmpty();
    }
  }

  private static CellResult measure(CellRunner runner, Cell cell) throws IOException {
    List<CellResult> results = new ArrayList<>();
    runner.measure(new TreeMap<>(Map.of(0, cell)), (position, result) -> results.add(result));
    assertThat(results).hasSize(1);
    return results.get(0);
  }
}
