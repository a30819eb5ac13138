package dev.nearbench.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @Test
  void rangesStepByTenOrDouble() {
    assertThat(Quantities.counts("n", List.of("1e4..1e6")))
        .containsExactly(10_000, 100_000, 1_000_000);
    assertThat(Quantities.counts("n", List.of("1e2...1e4"))).containsExactly(100, 1000, 10_000);
    assertThat(Quantities.counts("n", List.of("2..16"))).containsExactly(2, 4, 8, 16);
    assertThat(Quantities.counts("n", List.of("3..10", "2^3", "3"))).containsExactly(3, 6, 8, 10);
    assertThat(Quantities.counts("n", List.of("2^30..2147483647")))
        .containsExactly(1 << 30, Integer.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "1.5", "ten", "", "1e10", "2^31", "5..", "9..3"})
  void aBadCountNamesItsSetting(String text) {
    assertThatThrownBy(() -> Quantities.counts("dim", List.of(text)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("dim is");
  }

  @Test
  void unitsAreRead() {
    assertThat(Quantities.bytes("heap", "1.5G")).isEqualTo(3L << 29);
    assertThat(Quantities.duration("budget", "30m")).isEqualTo(Duration.ofMinutes(30));
    assertThatThrownBy(() -> Quantities.duration("budget", "30")).hasMessageContaining("60s");
  }
}
