package dev.nearbench.bench.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class PassProgressTest {
  private long seconds;

  @Test
  void aLongPassIsReportedNowAndThenWithOneHint() {
    StringWriter err = new StringWriter();
    PassProgress progress =
        new PassProgress(new PrintWriter(err), "Give --cutoff.", () -> seconds * 1_000_000_000);
    progress.begin("density");
    for (seconds = 1; seconds < 20; seconds++) {
      progress.progress(seconds / 300.0);
    }
    assertThat(err.toString().lines())
        .containsExactly(
            "density: 1% of a pass over all pairs, about 5 min left in it",
            "Give --cutoff.", "density: 4% of a pass over all pairs, about 5 min left in it");
  }
}
