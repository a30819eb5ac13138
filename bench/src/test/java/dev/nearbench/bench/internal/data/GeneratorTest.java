package dev.nearbench.bench.internal.data;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.RadiusIndex;
import dev.nearbench.SearchOptions;
import java.util.Arrays;
import java.util.Random;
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

  @Test
  void theUnsharedSequenceIsThatOfRandom() {
    Random plain = new Random(-5);
    Random unshared = new UnsharedRandom(-5);
    for (int draw = 0; draw < 1000; draw++) {
      assertThat(unshared.nextGaussian()).isEqualTo(plain.nextGaussian());
      assertThat(unshared.nextFloat()).isEqualTo(plain.nextFloat());
      assertThat(unshared.nextInt(1000)).isEqualTo(plain.nextInt(1000));
    }
  }

  @Test
  void hardDataHasItsStatedShape() {
    assertThat(values(Generator.STEPPED.points(1000, 1, 1, 0)))
        .containsExactlyInAnyOrder(0f, 1e4f, 2e4f, 3e4f, 4e4f, 5e4f, 6e4f, 7e4f, 8e4f, 9e4f);
    // Five standard deviations about 7,000 rows that are no copies.
    assertThat(values(Generator.HEAVY.points(10_000, 1, 1, 0))).hasSizeBetween(6770, 7230);
    try (Backend backend = Backends.open("cpu-serial");
        RadiusIndex tight =
            backend.bruteForceRadius(Generator.TIGHT.points(2000, 16, 1, 0), Metric.L2)) {
      assertThat(tight.selfCountWithin(0.05, SearchOptions.defaults()))
          .isEqualTo(tight.selfCountWithin(1, SearchOptions.defaults()));
      assertThat(Arrays.stream(tight.selfCountWithin(1, SearchOptions.defaults())))
          .allMatch(count -> count > 50 && count < 150);
    }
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
