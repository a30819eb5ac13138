package dev.nearbench.bench.internal.cli;

import dev.nearbench.PhaseListener;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Says now and then how far a long pass of density peaks has come, and once how to shorten it. */
final class PassProgress implements PhaseListener {
  private static final long FIRST_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** Before this, the time so far is mostly the JIT compiler's. */
  private static final double MIN_SHARE_FOR_ESTIMATE = 0.01;

  private final PrintWriter err;
  private final LongSupplier nanoClock;
  private final Deque<String> phases = new ArrayDeque<>();
  private String hint;
  private long nextReport;
  private long passStart;
  private double lastShare;

  /** The hint may be empty. */
  PassProgress(PrintWriter err, String hint, LongSupplier nanoClock) {
    this.err = err;
    this.hint = hint;
    this.nanoClock = nanoClock;
    nextReport = nanoClock.getAsLong() + FIRST_NANOS;
  }

  @Override
  public void begin(String phase) {
    if (phases.isEmpty()) {
      startPass();
    }
    phases.push(phase);
  }

  @Override
  public void end(String phase) {
    phases.pop();
  }

  @Override
  public void progress(double share) {
    if (share < lastShare) {
      startPass();
    }
    lastShare = share;
    long now = nanoClock.getAsLong();
    if (now - nextReport < 0 || share == 0 || share == 1 || phases.isEmpty()) {
      return;
    }
    nextReport = now + INTERVAL_NANOS;
    double secondsLeft = (now - passStart) / 1e9 * (1 - share) / share;
    err.println(
        phases.getLast()
            + ": "
            + (int) (100 * share)
            + "% of a pass over all pairs"
            + (share < MIN_SHARE_FOR_ESTIMATE
                ? ""
                : ", about " + inWords(secondsLeft) + " left in it"));
    if (!hint.isEmpty()) {
      err.println(hint);
      hint = "";
    }
  }

  private static String inWords(double seconds) {
    return seconds < 120 ? Math.round(seconds) + " s" : Math.round(seconds / 60) + " min";
  }

  private void startPass() {
    passStart = nanoClock.getAsLong();
    lastShare = 0;
  }
}
