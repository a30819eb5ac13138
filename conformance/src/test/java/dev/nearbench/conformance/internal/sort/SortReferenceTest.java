package dev.nearbench.conformance.internal.sort;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.keys.HostKeys;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checker must itself refuse each kind of wrong answer. */
class SortReferenceTest {
  private static final HostKeys INPUT = entries("5 3 5 9", "0 1 2 3");

  @Test
  void equalKeysMayChangePlacesOnlyInAnUnstableSort() {
    long answer = SortReference.answer(INPUT);
    SortReference.check(INPUT, entries("3 5 5 9", "1 0 2 3"), answer, true);
    SortReference.check(INPUT, entries("3 5 5 9", "1 2 0 3"), answer, false);
    assertThatThrownBy(
            () -> SortReference.check(INPUT, entries("3 5 5 9", "1 2 0 3"), answer, true))
        .hasMessageContaining("equal key");
  }

  @ParameterizedTest
  @CsvSource({"5 3 5 9, 0 1 2 3", "3 5 9 9, 1 0 2 3", "3 5 5 9, 1 0 0 3", "3 5 5 9, 0 1 2 3"})
  void aWrongAnswerIsRefused(String keys, String rows) {
    assertThatThrownBy(
            () ->
                SortReference.check(INPUT, entries(keys, rows), SortReference.answer(INPUT), false))
        .isInstanceOf(WrongAnswerException.class);
  }

  private static HostKeys entries(String keys, String rows) {
    return new HostKeys(
        Stream.of(keys.split(" ")).mapToInt(Integer::parseInt).toArray(),
        Stream.of(rows.split(" ")).mapToInt(Integer::parseInt).map(KeyShape::valueOf).toArray());
  }
}
