package dev.nearbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class MetricTest {
  @Test
  void aPeriodicBoxIsReadFromItsName() {
    Metric box = Metric.periodic(0.1, 2e30, Double.POSITIVE_INFINITY);
    assertThat(Metric.parse(box.toString())).isEqualTo(box).isNotEqualTo(Metric.periodic(0.1));
    assertThat(Metric.parse("periodic:1e1").periods()).containsExactly(10);
    for (String bad :
        List.of("periodic:", "periodic:0", "periodic:-1", "periodic:1x", "periodic:nan")) {
      assertThatIllegalArgumentException().as(bad).isThrownBy(() -> Metric.parse(bad));
    }
  }
}
