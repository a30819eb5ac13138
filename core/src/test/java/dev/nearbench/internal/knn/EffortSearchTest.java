package dev.nearbench.internal.knn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class EffortSearchTest {
  @Test
  void itFindsTheLeastEffortWithinThreePerCent() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 500; trial++) {
      double scale = Math.exp(random.nextDouble(8));
      double target = random.nextDouble(0.3, 0.999);
      int exact = (int) Math.ceil(-scale * Math.log1p(-target));
      EffortSearch search =
          new EffortSearch(
              effort -> new Recall(-Math.expm1(-effort / scale), 0),
              random.nextInt(1, 500),
              1 << 20,
              10);
      assertThat(search.least(target)).isBetween(exact, exact + exact / 30);
    }
  }

  @Test
  void itStopsWhereRecallLevelsOffButNotBelowK() {
    List<Integer> tried = new ArrayList<>();
    EffortSearch search =
        new EffortSearch(
            effort -> {
              tried.add(effort);
              return new Recall(effort <= 100 ? 0.5 : 0.8, 0);
            },
            1,
            1 << 30,
            100);
    assertThat(search.least(0.7)).isBetween(101, 104);
    assertThat(search.recallAt(search.least(0.9)).mean()).isEqualTo(0.8);
    assertThat(tried).doesNotHaveDuplicates().allMatch(effort -> effort <= 512);
  }

  @Test
  void recallHasTheStandardErrorOfItsMean() {
    Recall recall = Recall.of(new int[] {10, 6, 10, 6}, 10);
    assertThat(recall.mean()).isEqualTo(0.8);
    assertThat(recall.error()).isCloseTo(Math.sqrt(0.16 / 3) / 2, within(1e-12));
  }
}
