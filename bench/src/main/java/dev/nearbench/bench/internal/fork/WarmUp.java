package dev.nearbench.bench.internal.fork;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;

/**
 * Calls the work until the JIT compiler has gone quiet. No fixed warm-up suits both a laptop, where
 * compiling Vector API code takes seconds, and a server rented by the minute.
 */
final class WarmUp {
  private static final long WINDOW_MILLIS = 250;
  private static final long MOST_MILLIS = 3000;

  /** The compiler is quiet once it works for less than this share of a window. */
  private static final double QUIET = 0.2;

  private WarmUp() {}

  static void run(Runnable call) {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    long start = millis();
    boolean quiet = false;
    while (!quiet && millis() - start < MOST_MILLIS) {
      long window = millis();
      long compiled = jit.getTotalCompilationTime();
      do {
        call.run();
      } while (millis() - window < WINDOW_MILLIS);
      quiet =
          window - start >= WINDOW_MILLIS
              && jit.getTotalCompilationTime() - compiled < QUIET * (millis() - window);
    }
  }

  private static long millis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
