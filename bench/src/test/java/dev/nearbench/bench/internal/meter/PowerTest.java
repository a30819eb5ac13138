package dev.nearbench.bench.internal.meter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nearbench.reports.internal.model.CellResult;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PowerTest {
  /** 30 J every 100 ms is 300 W, wherever among the steps the readings start and end. */
  @Test
  void energyComesFromWholeStepsOfTheCounter() {
    List<Nvml.Reading> readings =
        LongStream.range(7, 39)
            .mapToObj(
                tick ->
                    new Nvml.Reading(
                        tick * 10_000_000,
                        tick / 10 * 30_000,
                        tick == 20 ? 1400 : 1980,
                        tick % 4 == 0))
            .toList();
    assertThat(Power.summarise(readings, 2))
        .containsExactlyInAnyOrderEntriesOf(
            Map.of(CellResult.ENERGY, 0.6, CellResult.CLOCK, 1400.0, CellResult.THROTTLED, 0.25));
  }

  @Test
  void sensorsThatACardLacksGiveNothing() {
    assertThat(
            Power.summarise(
                List.of(new Nvml.Reading(0, 0, 0, false), new Nvml.Reading(9, 0, 0, false)), 2))
        .isEmpty();
  }
}
