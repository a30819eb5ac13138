package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Methods in Python and in C++, in real forks. */
class ProgramPluginsIT {
  private static final String SMALL =
      "bench --quick --out run --data manifold --n 1000 --queries 50 --dim 8 --backend cpu-serial ";

  @TempDir Path folder;

  @Test
  void theManualsExamplesShareOneChartWithOurOwn() throws Exception {
    Available.needPython();
    ConformanceTests.need("g++", Files.exists(Path.of("/usr/bin/g++")), "g++ is not installed");
    Path examples = Path.of("../docs/plugin").toAbsolutePath();
    Files.copy(examples.resolve("random_lists.py"), folder.resolve("random_lists.py"));
    Process compiler =
        new ProcessBuilder(
                "g++", "-O2", "-Wall", "-Werror", "-o", "projection", examples + "/projection.cpp")
            .directory(folder.toFile())
            .inheritIO()
            .start();
    assertThat(compiler.waitFor()).isZero();
    String out =
        Launched.untilSteady(
                folder,
                SMALL
                    + "--algorithm brute-force,permutation --plugin random_lists.py --plugin projection --param recall=0.8,0.95 --batch 5")
            .output();
    List<NamedCsvRecord> queries =
        Launched.rows(folder).stream()
            .filter(row -> row.getField("phase").equals("query"))
            .toList();
    assertThat(queries)
        .as(out)
        .extracting(row -> row.getField("algorithm"))
        .containsOnly("brute-force", "permutation", "random-lists", "projection");
    for (NamedCsvRecord row : queries) {
      double target =
          row.getField("params").contains("recall=0.8")
              ? 0.8
              : row.getField("params").contains("recall") ? 0.95 : 1;
      assertThat(number(row, "recall")).isBetween(target - 0.015, target + 0.06);
      assertThat(number(row, "qps") * number(row, "median_ms")).isCloseTo(50e3, within(5.0));
      assertThat(number(row, "p50_ms"))
          .isPositive()
          .isLessThanOrEqualTo(number(row, "p99_ms"))
          .isLessThan(number(row, "median_ms"));
    }
    assertThat(queries)
        .filteredOn(row -> row.getField("algorithm").equals("projection"))
        .allMatch(row -> number(row, "index_bytes") == 1000 * (8 * 4 + 8));
    assertThat(out).contains("At recall 0.9, ", "its build");
    assertThat(folder.resolve("run/charts/1-recall-against-speed-end-to-end.csv"))
        .content()
        .contains(
            "brute-force on cpu-serial, exact",
            "permutation on",
            "random-lists on",
            "projection on");
    assertThat(folder.resolve("run/.scratch")).doesNotExist();
  }

  @Test
  void eachFaultCostsOnlyItsOwnCell() throws Exception {
    Available.needPython();
    Files.writeString(
        folder.resolve("moody.py"),
        """
        import os, sys, time
        import numpy as np
        from ..base.module import BaseANN

        class Moody(BaseANN):
            def __init__(self, metric, method_param={"found": 10}):
                assert metric == "euclidean"
                self.found = method_param["found"]

            def fit(self, X):
                print("chatter", end="")
                self.X = X

            def set_query_arguments(self, mood="calm"):
                self.mood = mood

            def query(self, q, k):
                ids = np.argsort(np.square(self.X - q).sum(axis=1))[: self.found]
                if self.mood == "raises":
                    raise KeyError("no such thing")
                if self.mood == "exits":
                    print("goodbye", file=sys.stderr, flush=True)
                    os._exit(3)
                if self.mood == "hangs":
                    time.sleep(1000)
                if self.mood == "declines":
                    raise NotImplementedError("not today")
                return [ids[0]] * k if self.mood == "repeats" else ids
        """);
    Launched run =
        Launched.in(
            folder,
            SMALL
                + "--algorithm moody --plugin moody.py --timeout 12s --param found=6,mood=raises,exits,calm,hangs,repeats,declines");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out() + run.err()).doesNotContain("chatter", "Traceback");
    List<CellResult> results = new RunFolder(folder.resolve("run")).load().results();
    assertThat(results.get(0).reason()).contains("KeyError: 'no such thing' (moody.py, line 20)");
    assertThat(results.get(1).reason()).contains("ended with status 3", "goodbye");
    assertThat(results.get(2).recall()).isCloseTo(0.6, within(1e-3));
    assertThat(results.get(3).status()).isEqualTo(Status.TIMEOUT);
    assertThat(results.get(4).status()).isEqualTo(Status.WRONG);
    assertThat(results.get(5).status()).isEqualTo(Status.UNSUPPORTED);
    assertThat(results.get(5).reason()).isEqualTo("not today");
  }

  @Test
  void aFileThatCannotBeLoadedIsRefusedBeforeAnythingRuns() throws Exception {
    Available.needPython();
    Files.writeString(folder.resolve("broken.py"), "import absent_library\n");
    Files.writeString(folder.resolve("empty.py"), "");
    assertThat(Launched.in(folder, SMALL + "--plugin broken.py").err())
        .contains("absent_library", "broken.py, line 1");
    assertThat(Launched.in(folder, SMALL + "--plugin empty.py").err())
        .contains("no class with fit");
    assertThat(folder.resolve("run")).doesNotExist();
  }

  private static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }
}
