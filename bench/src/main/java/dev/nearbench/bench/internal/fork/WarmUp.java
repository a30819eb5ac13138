package dev.nearbench.bench.internal.fork;

import dev.nearbench.reports.internal.model.Estimate;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Calls the work until its time is steady and the JIT compiler has nothing left to do. No fixed
 * warm-up suits both a busy laptop, where compiling Vector API code takes many seconds, and a
 * server rented by the minute.
 *
 * @param clockMs the time since the fork started
 * @param jitBusyMs the time that the JIT compiler has spent on compilations that have ended
 * @param jitHasWork whether it has a method in hand or in its queues
 */
record WarmUp(LongSupplier clockMs, LongSupplier jitBusyMs, BooleanSupplier jitHasWork) {
  private static final long WINDOW_MS = 200;
  private static final int MIN_WINDOWS = 3;

  /** After this long, slow calls need not fill {@link #MIN_WINDOWS} windows. */
  private static final long ENOUGH_MS = 3000;

  /** The compiler is quiet once it works for less than this share of a window. */
  private static final double QUIET_SHARE = 0.2;

  /** The time is level while the latest windows take between these shares of those before. */
  private static final double MIN_RATIO = 0.9;

  private static final double MAX_RATIO = 1.25;

  static WarmUp ofThisJvm() {
    // The first query of the queues itself triggers compilation, so make it before the warm-up.
    boolean unused = hasQueuedCompilations();
    return new WarmUp(
        ManagementFactory.getRuntimeMXBean()::getUptime,
        ManagementFactory.getCompilationMXBean()::getTotalCompilationTime,
        WarmUp::hasQueuedCompilations);
  }

  /**
   * Returns whether the time became steady before the clock reached a deadline.
   *
   * @param call does the work once, and returns its milliseconds
   */
  boolean run(DoubleSupplier call, long deadlineMs) {
    long start = clockMs.getAsLong();
    List<Double> medians = new ArrayList<>();
    while (true) {
      long windowStart = clockMs.getAsLong();
      long jitBefore = jitBusyMs.getAsLong();
      List<Double> calls = new ArrayList<>();
      long now;
      do {
        calls.add(call.getAsDouble());
        now = clockMs.getAsLong();
      } while (now - windowStart < WINDOW_MS);
      medians.add(Estimate.of(calls).median());
      if ((medians.size() >= MIN_WINDOWS || now - start >= ENOUGH_MS)
          && isLevel(medians)
          // In this order, a compilation that ends between the two looks is seen by the second.
          && !jitHasWork.getAsBoolean()
          && (double) (jitBusyMs.getAsLong() - jitBefore)
              < QUIET_SHARE * (double) (now - windowStart)) {
        return true;
      }
      // A slow start must not use up the windows that it takes to see a steady time.
      if (now >= deadlineMs && (medians.size() > MIN_WINDOWS || now - start >= 2 * ENOUGH_MS)) {
        return false;
      }
    }
  }

  /** Compares the halves of the last four windows, each by its best, since noise only adds time. */
  private static boolean isLevel(List<Double> medians) {
    List<Double> last = medians.subList(Math.max(0, medians.size() - 4), medians.size());
    if (last.size() == 1) {
      return true;
    }
    int half = (last.size() + 1) / 2;
    double before = Collections.min(last.subList(0, half));
    double latest = Collections.min(last.subList(half, last.size()));
    return latest >= MIN_RATIO * before && latest <= MAX_RATIO * before;
  }

  /**
   * On a busy machine one compilation can last many windows. Meanwhile the time is level and the
   * compiler's clock stands still, so only its queues show that faster code is on the way.
   */
  private static boolean hasQueuedCompilations() {
    try {
      Object queues =
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "compilerQueue",
                  null,
                  null);
      // Each method is listed as Class::name.
      return String.valueOf(queues).contains("::");
    } catch (JMException notHotSpot) {
      return false;
    }
  }
}
