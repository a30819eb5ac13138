package dev.nearbench.bench.internal.fork;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Ends a fork whose harness was killed, so that it does not go on holding the device. */
final class ParentWatcher {
  private static final long POLL_MILLIS = 200;

  private ParentWatcher() {}

  /** Polls the parent's id, not the harness's liveness: a dead harness may linger as a zombie. */
  static void endWith(long harness) {
    Thread watcher =
        new Thread(
            () -> {
              while (ProcessHandle.current()
                  .parent()
                  .filter(parent -> parent.pid() == harness && parent.isAlive())
                  .isPresent()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
              }
              ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
              Runtime.getRuntime().halt(1);
            });
    watcher.setDaemon(true);
    watcher.start();
  }
}
