package dev.nearbench.bench.internal.data;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.Points;
import java.util.Arrays;
import java.util.Set;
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

  private static Set<Float> values(Points points) {
    float[] values = points.toArray();
    return IntStream.range(0, values.length).mapToObj(i -> values[i]).collect(toSet());
  }
}
