package dev.nearbench.bench.internal.knn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.bench.internal.data.Generator;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.io.PointFiles;
import dev.nearbench.reports.internal.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroundTruthTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, true", "100, true", "100, false", "2500, true", "30000, true"})
  void generatedQueriesAreEnoughAndNoneBothTunesAndGrades(int queries, boolean tuned) {
    Problem problem = new Problem("knn", "uniform", 10, queries, 2, 1, "l2", Map.of());
    QuerySplit split = QuerySplit.of(problem, new Inputs(1), tuned);
    assertThat(split.allGraded()).hasSize(Math.max(2000, Math.min(queries, 10_000)));
    assertThat(split.tuning()).hasSize(tuned ? 2000 : 0);
    assertThat(
            rows(
                split,
                IntStream.concat(IntStream.of(split.allGraded()), IntStream.of(split.tuning()))
                    .toArray()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"2700, 150, 150", "2000, 500, 500", "100, 2000, 900"})
  void aFilesQueriesAreSharedOutAndAreNeverData(int n, int graded, int tuning) throws IOException {
    Path file = folder.resolve("points.fbin");
    PointFiles.write(file, Generator.UNIFORM.points(3000, 2, 1, 0));
    Inputs inputs = new Inputs(1);
    Problem problem =
        inputs.fitted(new Problem("knn", file.toString(), n, 300, 0, 1, "", Map.of()));
    QuerySplit split = QuerySplit.of(problem, inputs, true);
    assertThat(split.allGraded()).hasSize(graded);
    assertThat(split.tuning()).hasSize(tuning);
    List<List<Float>> all = new ArrayList<>(rows(split, split.allGraded()));
    all.addAll(rows(split, split.tuning()));
    float[] data = inputs.data(problem).toArray();
    IntStream.range(0, n).forEach(row -> all.add(List.of(data[2 * row], data[2 * row + 1])));
    assertThat(all).doesNotHaveDuplicates();
  }

  @Test
  void theCacheIsNamedByContentAndADamagedFileIsIgnored() throws IOException {
    Points data = Points.of(new float[] {1, 2, 3}, 1);
    Points other = Points.of(new float[] {1, 2, 4}, 1);
    assertThat(
            Stream.of(
                    TruthCache.of(data, data, Metric.L2, 1),
                    TruthCache.of(other, data, Metric.L2, 1),
                    TruthCache.of(data, other, Metric.L2, 1),
                    TruthCache.of(data, data, Metric.L1, 1),
                    TruthCache.of(data, data, Metric.L2, 2))
                .map(TruthCache::file))
        .doesNotHaveDuplicates();
    TruthCache cache = new TruthCache(folder.resolve("truth"), 3);
    assertThat(cache.read()).isEmpty();
    cache.write(new int[] {7, 8, 9});
    assertThat(cache.read().orElseThrow()).containsExactly(7, 8, 9);
    byte[] bytes = Files.readAllBytes(cache.file());
    bytes[3]++;
    Files.write(cache.file(), bytes);
    assertThat(cache.read()).isEmpty();
  }

  private static List<List<Float>> rows(QuerySplit split, int[] numbers) {
    float[] values = split.select(numbers).toArray();
    return IntStream.range(0, numbers.length)
        .mapToObj(row -> List.of(values[2 * row], values[2 * row + 1]))
        .toList();
  }
}
