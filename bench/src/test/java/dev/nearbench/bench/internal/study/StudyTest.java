package dev.nearbench.bench.internal.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
  @TempDir Path folder;

  @Test
  void everyCombinationIsACellAndOptionsReachOnlyTheirBackends() throws IOException {
    List<Cell> cells =
        cells(
            read(
                """
        sweeps:
          - algorithm: brute-force
            n: 1e3..1e4
            dim: [8, 2]
            threads: [1, 2]
            params: {tensor-cores: [true, false]}
        """));
    assertThat(cells).hasSize(2 * 2 * (2 + 2 + 1));
    assertThat(cells.subList(0, 5))
        .extracting(cell -> cell.method().backend() + " " + cell.method().settings())
        .containsExactly(
            "cuda {tensor-cores=true}",
            "cuda {tensor-cores=false}",
            "cpu-parallel {threads=1}",
            "cpu-parallel {threads=2}",
            "cpu-serial {}");
    assertThat(cells.get(0).problem())
        .isEqualTo(new Problem("knn", "uniform", 1000, 1000, 2, 10, "l2", Map.of()));
  }

  @Test
  void aFileIsFoundBesideItsStudyAndKeepsQueriesOutOfTheData() throws IOException {
    Files.write(
        folder.resolve("line.csv"), IntStream.range(0, 50).mapToObj(i -> i + ",0").toList());
    Problem problem =
        cells(read("sweeps: [{algorithm: brute-force, data: line.csv, columns: 1}]"))
            .get(0)
            .problem();
    assertThat(List.of(problem.n(), problem.queries(), problem.dim())).containsExactly(45, 5, 1);
    assertThat(new Inputs(1).data(problem).toArray())
        .doesNotHaveDuplicates()
        .doesNotContain(new Inputs(1).queries(problem).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sweeps: [{algorithm: brute-force, querys: 5}]|did you mean 'queries'",
        "sweeps: [{algorithm: brute-forse}]|did you mean 'brute-force'",
        "sweeps: [{algorithm: brute-force, params: {scrach: 1g}}]|did you mean 'scratch'",
        "sweeps: [{algorithm: brute-force, n: 1, n: 2}]|Duplicate",
        "sweeps: [{algorithm: brute-force, n: [1, null]}]|wrong kind",
        "{forks: 0, sweeps: [{algorithm: brute-force}]}|forks is 0",
        "{forks: many, sweeps: [{algorithm: brute-force}]}|'forks'",
        "{format: 2, sweeps: [{algorithm: brute-force}]}|later release",
        "sweeps: [{n: 5}]|algorithm",
        "{claims: [{test: even, of: {algoritm: a}}], sweeps: [{algorithm: brute-force}]}|did you mean 'algorithm'",
        "{claims: [{test: faster, of: {n: 1}}], sweeps: [{algorithm: brute-force}]}|'against'",
        "{claims: [{test: even, factor: -1, of: {n: 1}}], sweeps: [{algorithm: brute-force}]}|above 0",
        "{jmh: -i 3 -jvm /bin/sh, sweeps: [{algorithm: brute-force}]}|may set only",
        "sweeps: [{algorithm: brute-force, n: 1..2e9, k: 1..2e9, queries: 1..2e9, dim: 1..2e9}]|limit is 20,000",
        "{claims: [{test: fastr}], sweeps: [{algorithm: brute-force}]}|did you mean 'faster'",
        "{claims: [{test: faster, case: sise}], sweeps: [{case: size, algorithm: brute-force}]}|did you mean 'size'",
        "{claims: [{test: even, of: {variant: publised}}], sweeps: [{algorithm: kd-tree}]}|did you mean 'published'",
        "just words|not a study",
        "sweeps: [|YAML"
      })
  void aMistakeIsNamed(String yaml, String complaint) {
    assertThatThrownBy(() -> cells(read(yaml)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void aClaimsValuesMatchThoseOfCellsHoweverTheyAreSpelt() throws IOException {
    Study study =
        read(
            """
            claims: [{test: even, of: {n: 1e3, k: 2^3, metric: L1, shifts: 1e1}}]
            sweeps: [{algorithm: shifted-sort, n: 1000, k: 8, metric: l1, params: {shifts: 10}}]
            """);
    Cell cell = cells(study).get(0);
    assertThat(study.claims().get(0).of())
        .hasSize(4)
        .allSatisfy(
            (name, values) -> assertThat(values).containsExactly(cell.settings().get(name)));
  }

  @Test
  void bundledStudiesPlanAndAreRecordedWhole() throws IOException {
    for (String name : Stream.concat(Stream.of("default"), Studies.BUNDLED.stream()).toList()) {
      Study study = Studies.bundled(name);
      assertThat(cells(study.quick())).isNotEmpty().allMatch(cell -> cell.problem().n() <= 200_000);
      assertThat(cells(read(Studies.tree(study).toString()))).isEqualTo(cells(study));
    }
  }

  private Study read(String yaml) throws IOException {
    return Studies.read(Files.writeString(folder.resolve("study.yaml"), yaml));
  }

  private static List<Cell> cells(Study study) {
    return new Planner(new Inputs(study.seed()), List.of("cuda", "cpu-parallel", "cpu-serial"))
        .cells(study);
  }
}
