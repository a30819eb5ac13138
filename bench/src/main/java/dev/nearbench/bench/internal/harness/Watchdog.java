package dev.nearbench.bench.internal.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Kills any forked JVM that spends longer than the time-out on one of its tasks, or on the work
 * that they share. JMH's own time-out cannot stop a native call.
 */
final class Watchdog implements AutoCloseable {
  private static final long POLL_MILLIS = 200;

  private final Duration timeout;
  private final Path currentTask;
  private final Map<List<Object>, Duration> spent = new HashMap<>();
  private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
  private final Thread onExit = new Thread(Watchdog::killForks);
  private long lastPoll = System.nanoTime();
  private volatile Optional<String> overdue = Optional.empty();

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until it is shut down.
  Watchdog(Duration timeout, Path currentTask) {
    this.currentTask = currentTask;
    this.timeout = timeout;
    Runtime.getRuntime().addShutdownHook(onExit);
    poller.scheduleWithFixedDelay(this::poll, 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Returns the task, as its fork wrote it, for which a fork was killed. */
  Optional<String> overdue() {
    return overdue;
  }

  private void poll() {
    long now = System.nanoTime();
    Duration elapsed = Duration.ofNanos(now - lastPoll);
    lastPoll = now;
    String task = taskInHand();
    for (ProcessHandle fork : ProcessHandle.current().children().toList()) {
      if (spent.merge(List.of(fork, task), elapsed, Duration::plus).compareTo(timeout) > 0) {
        overdue = overdue.or(() -> Optional.of(task));
        killForks();
      }
    }
  }

  private String taskInHand() {
    try {
      return Files.readString(currentTask);
    } catch (IOException e) {
      return "";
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
