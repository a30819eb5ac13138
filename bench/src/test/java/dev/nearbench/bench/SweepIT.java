package dev.nearbench.bench;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tiny sweeps through real JMH forks. */
class SweepIT {
  private static final String TINY = "bench --quick --out run --queries 10 --dim 4 ";

  @TempDir Path folder;

  @Test
  void aDryRunSaysWhichCellsItsTimeLeavesOut() throws Exception {
    String plan = "bench --dry-run --algorithm kd-tree --n 100,200 ";
    String backends = "--backend cpu-serial,cuda:99,cpu-serial+opencl:99";
    assertThat(Launched.in(folder, plan + backends + " --dim 3,40").output())
        .contains(
            "Cells: 12.",
            "leaves out 4 that cannot run: cuda:99 is not usable",
            "leaves out 4 that cannot run: cpu-serial+opencl:99 is not usable",
            "leaves out 2 that cannot run: kd-tree takes 1 to 16 dimensions");
    assertThat(Launched.in(folder, plan + "--backend cpu-serial --dim 3").output())
        .contains("Cells: 2.")
        .doesNotContain("leaves out");
  }

  @Test
  void aSweepEndsInItsReport() throws Exception {
    Available.needOpenCl();
    String out =
        Launched.untilSteady(
                folder,
                TINY + "--algorithm brute-force-merge --n 5,500 --backend opencl,cpu-serial")
            .output();
    assertThat(out.strip()).endsWith("index.html");
    assertThat(rows())
        .filteredOn(row -> row.getField("n").equals("5"))
        .isNotEmpty()
        .allMatch(row -> row.getField("status").equals("unsupported"));
    assertThat(rows())
        .filteredOn(
            row -> row.getField("status").equals("ok") && row.getField("backend").equals("opencl"))
        .allMatch(
            row ->
                Double.parseDouble(row.getField("median_ms")) > 0
                    && Double.parseDouble(row.getField("compile_ms")) > 0)
        .extracting(row -> row.getField("phase") + " " + row.getField("scope"))
        .containsExactly(
            "build resident",
            "query resident",
            "total resident",
            "build end-to-end",
            "query end-to-end",
            "total end-to-end",
            "distances resident",
            "selection resident");
    assertThat(rows())
        .filteredOn(
            row ->
                row.getField("backend").equals("cpu-serial")
                    && row.getField("phase").equals("query"))
        .extracting(row -> row.getField("median_ms"))
        .hasSize(2)
        .satisfies(times -> assertThat(times.get(0)).isEqualTo(times.get(1)));
    assertThat(folder.resolve("run/jmh/0003.json")).content().contains("resident/query");
    assertThat(folder.resolve("run/charts/1-n-time-query-resident.png")).isNotEmptyFile();
  }

  @Test
  void everyOtherFamilyIsMeasuredAndChecked() throws Exception {
    Files.writeString(
        folder.resolve("study.yaml"),
        """
        sweeps:
          - {algorithm: [quicksort, arrays-parallel-sort], backend: cpu-parallel, n: 5000, params: {keys: float}, data: gaussian}
          - {algorithm: search-tree, backend: cpu-serial, n: 5000, queries: 100, params: {batch: 50, query: [item, report]}}
          - {algorithm: [kd-tree, shifted-sort], backend: cpu-serial, n: 5000, queries: 100, data: away}
          - {algorithm: kd-tree-radius, backend: cpu-serial, n: 5000, queries: 100, params: {result: counts}}
          - {algorithm: r-tree-window, backend: cpu-serial, n: 5000, queries: 100, params: {objects: boxes, radius: 0.1}}
          - {algorithm: permutation, backend: cpu-serial, n: 1000, queries: 20}
          - {algorithm: density-peaks-matrix, backend: cpu-serial, n: 300, params: {simd: false}}
          - {algorithm: compact, backend: cpu-serial, n: 5000}
          - {case: again, algorithm: compact, backend: cpu-serial, n: 5000}
        """);
    Launched.untilSteady(folder, "bench study.yaml --quick --out run").output();
    assertThat(rows())
        .allMatch(row -> row.getField("status").equals("ok"))
        .extracting(row -> row.getField("algorithm") + " " + row.getField("phase"))
        .contains(
            "quicksort final-sort",
            "arrays-parallel-sort total",
            "search-tree insert",
            "kd-tree presort",
            "kd-tree-radius query",
            "r-tree-window build",
            "permutation prefixes",
            "density-peaks-matrix potentials",
            "compact total");
    assertThat(rows())
        .filteredOn(row -> row.getField("algorithm").equals("shifted-sort"))
        .isNotEmpty()
        .allMatch(
            row ->
                Double.parseDouble(row.getField("recall")) < 1
                    && Double.parseDouble(row.getField("distance_ratio")) > 1);
    assertThat(rows())
        .filteredOn(row -> row.getField("algorithm").equals("compact"))
        .hasSize(4)
        .extracting(row -> row.getField("median_ms"))
        .satisfies(times -> assertThat(Set.copyOf(times)).hasSize(1));
  }

  @Test
  void allStudiesShareAnIndexAndARunComparesWithItself() throws Exception {
    String line = "reproduce all --quick --case threads,windows --backend cpu-serial --out all";
    assertThat(Launched.untilSteady(folder, line).output()).contains("not testable here");
    assertThat(folder.resolve("all/index.html"))
        .content()
        .contains("./knn-join/index.html", "./brute-force/index.html");
    Files.delete(folder.resolve("all/index.html"));
    Launched.in(folder, "report all").output();
    assertThat(folder.resolve("all/index.html")).exists();
    assertThat(
            Launched.in(folder, "compare all/knn-join all/knn-join --fail-if-slower 0%").output())
        .contains("What differs: none", "Geometric means");
    assertThat(Launched.in(folder, "compare all/knn-join reference --fail-if-slower 5%").status())
        .isEqualTo(2);
  }

  @Test
  void aTimeOutSkipsTheLargerSizes() throws Exception {
    Launched.in(folder, TINY + "--n 100,200 --backend cpu-serial --timeout 1ms").output();
    assertThat(rows())
        .hasSize(4)
        .allMatch(
            row -> row.getField("status").equals("timeout") && row.getField("median_ms").isEmpty());
    assertThat(rows().get(3).getField("reason")).startsWith("skipped");
  }

  @Test
  void aFullHeapCostsOnlyItsCellAndAHostWithNoFontsKeepsTheData() throws Exception {
    Path fonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
    Launched run =
        Launched.in(
            folder,
            Map.of("FONTCONFIG_FILE", fonts.toString(), "JAVA_OPTS", "-Duser.home=" + folder),
            TINY + "--n 100,3e6 --backend cpu-serial --heap 48m");
    run.output();
    assertThat(rows())
        .extracting(row -> row.getField("status"))
        .containsOnly("ok", "out-of-memory");
    assertThat(run.err()).contains("fonts-dejavu-core");
    assertThat(folder.resolve("run/index.html")).content().doesNotContain("<img");
    Launched.in(folder, "report run").output();
    assertThat(folder.resolve("run/index.html")).content().contains("<img");
  }

  private List<NamedCsvRecord> rows() throws IOException {
    return Launched.rows(folder);
  }

  @Test
  void aLossOfRecallFailsAComparisonWhateverTheTime() throws Exception {
    Launched.untilSteady(
            folder,
            "bench --quick --algorithm shifted-sort --n 2000 --dim 2 --queries 50 --backend cpu-serial --out a")
        .output();
    Files.createDirectories(folder.resolve("b/cells"));
    Files.copy(folder.resolve("a/run.json"), folder.resolve("b/run.json"));
    Files.writeString(
        folder.resolve("b/cells/0001.json"),
        Files.readString(folder.resolve("a/cells/0001.json"))
            .replaceFirst("\"recall\" : [\\d.]+", "\"recall\" : 0.35"));
    Launched compared = Launched.in(folder, "compare a b --fail-if-slower 5%");
    assertThat(compared.out()).contains("0.3500", "less accurate");
    assertThat(compared.status()).isEqualTo(1);
  }
}
