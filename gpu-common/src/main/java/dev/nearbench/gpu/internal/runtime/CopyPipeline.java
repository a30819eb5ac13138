package dev.nearbench.gpu.internal.runtime;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A bounded queue of copy jobs in flight, each with a follow-up that runs on the caller's thread.
 */
final class CopyPipeline implements AutoCloseable {
  private final int capacity;
  private final Deque<Entry> inFlight = new ArrayDeque<>();

  private record Entry(CopyThreadPool.Job job, Runnable then) {}

  CopyPipeline(int capacity) {
    this.capacity = capacity;
  }

  /** Completes the oldest job if the queue is full. */
  void makeRoom() {
    if (inFlight.size() == capacity) {
      completeOldest();
    }
  }

  /** Adds a job. If {@code shared}, the thread pool starts on it at once. */
  void add(CopyThreadPool.Job job, boolean shared, Runnable then) {
    inFlight.add(new Entry(job, then));
    if (shared) {
      job.share();
    }
  }

  /** Completes every job, in order. */
  void complete() {
    while (!inFlight.isEmpty()) {
      completeOldest();
    }
  }

  /** After a failure, waits until no thread holds the jobs' memory. */
  @Override
  public void close() {
    inFlight.forEach(entry -> entry.job.finish());
  }

  private void completeOldest() {
    inFlight.element().job.join();
    inFlight.remove().then.run();
  }
}
