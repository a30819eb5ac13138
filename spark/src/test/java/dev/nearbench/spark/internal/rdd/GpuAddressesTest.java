package dev.nearbench.spark.internal.rdd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuAddressesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"3||3", "3|2,3|1", "0|1, 0|1", "2|2|0", "GPU-b|GPU-a,GPU-b|1", "5|GPU-a|0"})
  void anAddressIsItsPlaceAmongTheVisibleCards(String address, String visible, int ordinal) {
    assertThat(GpuAddresses.ordinal(address, visible)).isEqualTo(ordinal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0|2,3", "0|''", "1|GPU-a,GPU-b", "GPU-a|"})
  void noOtherCardStandsInForOneThatCannotBeFound(String address, String visible) {
    assertThatThrownBy(() -> GpuAddresses.ordinal(address, visible))
        .hasMessageContaining("discovery script");
  }
}
