package dev.nearbench.bench.internal.data;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Points;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
  @ParameterizedTest
  @EnumSource(Generator.class)
  void aSeedFixesThePointsWhateverTheirNumber(Generator generator) {
    float[] many = generator.points(5000, 3, 7, 0).toArray();
    assertThat(many).startsWith(generator.points(1500, 3, 7, 0).toArray());
    assertThat(generator.points(5000, 3, 8, 0).toArray()).isNotEqualTo(many);
    assertThat(generator.points(5000, 3, 7, 1).toArray()).isNotEqualTo(many);
  }

  @Test
  void uniformPointsFillEachTenthAlike() {
    int[] tenths = new int[10];
    for (float value : Generator.UNIFORM.points(50_000, 2, 1, 0).toArray()) {
      tenths[(int) (value * 10)]++;
    }
    // Five standard deviations of a binomial count.
    assertThat(Arrays.stream(tenths)).allMatch(count -> Math.abs(count - 10_000) < 475);
  }

  @Test
  void queriesComeFromTheDatasOwnDistribution() {
    assertThat(values(Generator.DUPLICATES.points(50_000, 1, 1, 0)))
        .hasSizeLessThanOrEqualTo(1000)
        .containsAll(values(Generator.DUPLICATES.points(100, 1, 1, 1)));
  }

  @Test
  void awayKeepsItsQueriesAQuarterFromTheData() {
    assertThat(radii(Generator.AWAY.points(500, 3, 1, 0)))
        .allMatch(radius -> Math.abs(radius - 0.5) < 1e-6);
    assertThat(radii(Generator.AWAY.points(500, 3, 1, 1))).allMatch(radius -> radius <= 0.25);
  }

  private static DoubleStream radii(Points points) {
    float[] xyz = points.toArray();
    return IntStream.range(0, points.size())
        .mapToDouble(
            i ->
                Math.hypot(
                    Math.hypot(xyz[3 * i] - 0.5, xyz[3 * i + 1] - 0.5), xyz[3 * i + 2] - 0.5));
  }

  private static Set<Float> values(Points points) {
    float[] values = points.toArray();
    return IntStream.range(0, values.length).mapToObj(i -> values[i]).collect(toSet());
  }
}
