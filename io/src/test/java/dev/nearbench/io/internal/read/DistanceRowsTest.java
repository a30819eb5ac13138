package dev.nearbench.io.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.nearbench.PairDistances;
import dev.nearbench.Points;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistanceRowsTest {
  @Test
  void takesPairsInEitherOrderOrBoth() {
    PairDistances read = read("2 1 5 1 2 5 1 3 7 3 3 0 3 2 4");
    assertThat(List.of(read.distance(0, 1), read.distance(2, 0), read.distance(1, 2)))
        .containsExactly(5f, 7f, 4f);
  }

  @ParameterizedTest
  @CsvSource({
    "0 1 5, ids are whole numbers from 1",
    "1 2.5 5, the id 2.5",
    "1 2 5 1 3 7, only 2 rows",
    "1 2 5 1 3 7 2 1 5, no distance of 2 and 3",
    "1 2 5 2 1 6, given as 5",
    "1 2 5 2 2 1, 2 and 2 is 1",
    "1 2 -5, use 0 to"
  })
  void namesWhatIsWrong(String rows, String complaint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(rows))
        .withMessageContaining(complaint);
  }

  private static PairDistances read(String text) {
    String[] fields = text.split(" ");
    float[] rows = new float[fields.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = Float.parseFloat(fields[i]);
    }
    return DistanceRows.of(Points.of(rows, 3));
  }
}
