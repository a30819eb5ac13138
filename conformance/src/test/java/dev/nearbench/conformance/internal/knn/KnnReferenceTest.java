package dev.nearbench.conformance.internal.knn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Metric;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.knn.Recall;
import dev.nearbench.internal.knn.ScoredNeighbors;
import dev.nearbench.internal.metric.ScoredId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checker must itself refuse each kind of wrong answer. */
class KnnReferenceTest {
  private final KnnReference reference =
      new KnnReference(
          Points.of(new float[] {3, -1, 1, 7}, 1), Points.of(new float[] {0}, 1), Metric.L2);

  @Test
  void theRightAnswerPasses() {
    assertThatCode(() -> reference.check(row("1 2 0", "1 1 3"), reference.answer(3, 1)))
        .doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "2 1 0, 1 1 3",
    "1 2 3, 1 1 7",
    "1 1 0, 1 1 3",
    "1 2 0, 1 1 3.0000002",
    "1 2 4, 1 1 3"
  })
  void aWrongOneDoesNot(String ids, String distances) {
    assertThatThrownBy(() -> reference.check(row(ids, distances), reference.answer(3, 1)))
        .isInstanceOf(WrongAnswerException.class);
  }

  @Test
  void anotherLibraryMaySwapTiesButMustNotSkipANearerPoint() {
    KnnReference tied =
        new KnnReference(
            Points.of(new float[] {2, -2, 1}, 1), Points.of(new float[] {0}, 1), Metric.L2);
    tied.checkNearly(tied.ranked(new int[] {1, 2}, 2, Metric.L2), tied.answer(2, 1));
    assertThatThrownBy(
            () -> tied.checkNearly(tied.ranked(new int[] {0, 1}, 2, Metric.L2), tied.answer(2, 1)))
        .hasMessage("query 0, rank 0 is id 0 at 2.0, but the answer is id 2 at 1.0");
    assertThatThrownBy(() -> tied.ranked(new int[] {0, 3}, 2, Metric.L2))
        .hasMessageContaining("query 0 has id 3");
  }

  private static Neighbors row(String ids, String distances) {
    long[] keys = new long[3];
    for (int rank = 0; rank < keys.length; rank++) {
      keys[rank] =
          ScoredId.of(
              Float.parseFloat(distances.split(" ")[rank]), Integer.parseInt(ids.split(" ")[rank]));
    }
    // In L1 a key's score is the reported distance.
    return new ScoredNeighbors(LongPages.of(keys), 3, Metric.L1);
  }

  @Test
  void missingTheLargestProductRaisesTheDistanceRatio() {
    KnnReference products =
        new KnnReference(
            Points.of(new float[] {2, 8}, 1), Points.of(new float[] {1}, 1), Metric.INNER_PRODUCT);
    assertThat(
            products.grade(
                products.ranked(new int[] {0}, 1, Metric.INNER_PRODUCT), products.answer(1, 1)))
        .isEqualTo(new KnnReference.Accuracy(new Recall(0, 0), 4));
  }
}
