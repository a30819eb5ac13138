package dev.nearbench.bench.internal.harness;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Kills any forked JVM that outlives the time-out. JMH's own time-out cannot stop a native call.
 */
final class Watchdog implements AutoCloseable {
  private static final long POLL_MILLIS = 200;

  private final Duration timeout;
  private final Map<ProcessHandle, Long> firstSeen = new HashMap<>();
  private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
  private final Thread onExit = new Thread(Watchdog::killForks);
  private volatile boolean fired;

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until it is shut down.
  Watchdog(Duration timeout) {
    this.timeout = timeout;
    Runtime.getRuntime().addShutdownHook(onExit);
    poller.scheduleWithFixedDelay(this::poll, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Returns whether a fork was killed for taking too long. */
  boolean fired() {
    return fired;
  }

  private void poll() {
    long now = System.nanoTime();
    for (ProcessHandle fork : ProcessHandle.current().children().toList()) {
      if (Duration.ofNanos(now - firstSeen.computeIfAbsent(fork, key -> now)).compareTo(timeout)
          > 0) {
        fired = true;
        killForks();
      }
    }
  }

  private static void killForks() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }

  /** Throws once the JVM is exiting, so that a fork killed by Ctrl-C is not saved as a failure. */
  @Override
  public void close() {
    poller.shutdownNow();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException e) {
      throw new CancellationException("interrupted");
    }
  }
}
