package dev.nearbench.bench.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LoadMeterTest {
  /** The shell leaves its loops behind, so that they are no descendants of this JVM. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void busyProcessesShowAsLoad() throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    new ProcessBuilder("sh", "-c", "timeout 2 sh -c 'while :; do :; done' & ".repeat(cores))
        .start()
        .waitFor();
    LoadMeter meter = new LoadMeter();
    Thread.sleep(1000);
    assertThat(meter.otherLoad().orElseThrow()).isBetween(0.3, 1.0);
  }
}
