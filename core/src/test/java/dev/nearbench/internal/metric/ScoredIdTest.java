package dev.nearbench.internal.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ScoredIdTest {
  @Test
  void keysOrderByScoreOfEitherSignAndThenById() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 100_000; trial++) {
      float one = anyScore(random);
      float other = trial % 4 == 0 ? one : anyScore(random);
      int id = random.nextInt(Integer.MAX_VALUE);
      int otherId = random.nextInt(Integer.MAX_VALUE);
      long key = ScoredId.of(one, id);
      int expected = one == other ? Integer.compare(id, otherId) : Float.compare(one, other);
      assertThat(Long.compare(key, ScoredId.of(other, otherId))).isEqualTo(expected);
      assertThat(ScoredId.score(key)).isEqualTo(one);
      assertThat(ScoredId.id(key)).isEqualTo(id);
    }
  }

  private static float anyScore(SplittableRandom random) {
    float score = Float.intBitsToFloat(random.nextInt());
    return Float.isNaN(score) ? 0 : score + 0f;
  }
}
