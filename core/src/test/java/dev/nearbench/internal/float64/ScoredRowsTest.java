package dev.nearbench.internal.float64;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScoredRowsTest {
  @Test
  void sortingOrdersByScoreAndThenById() {
    SplittableRandom random = new SplittableRandom(1);
    for (int size : new int[] {0, 1, 16, 17, 33, 1000}) {
      double[] scores = random.ints(size, -5, 6).asDoubleStream().toArray();
      ScoredRows rows = new ScoredRows();
      IntStream.range(0, size).map(i -> size - 1 - i).forEach(id -> rows.add(scores[id], id));
      rows.sort();
      assertThat(rows.ids())
          .isEqualTo(
              IntStream.range(0, size)
                  .boxed()
                  .sorted(Comparator.comparingDouble(id -> scores[id]))
                  .mapToInt(id -> id)
                  .toArray());
    }
  }
}
