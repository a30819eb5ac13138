package dev.nearbench.gpu.internal.runtime;

import java.util.ArrayDeque;
import java.util.Deque;

/** A bounded line of jobs, each with a step that the caller takes once it is done. */
final class Underway implements AutoCloseable {
  private final int most;
  private final Deque<Entry> line = new ArrayDeque<>();

  private record Entry(Crew.Job job, Runnable then) {}

  Underway(int most) {
    this.most = most;
  }

  /** Completes the oldest job if the line is full. */
  void makeRoom() {
    if (line.size() == most) {
      completeOldest();
    }
  }

  void add(Crew.Job job, Runnable then) {
    line.add(new Entry(job, then));
  }

  /** Completes every job, in order. */
  void complete() {
    while (!line.isEmpty()) {
      completeOldest();
    }
  }

  /** After a failure, waits until no thread holds the jobs' memory. */
  @Override
  public void close() {
    line.forEach(entry -> entry.job.finish());
  }

  private void completeOldest() {
    Entry oldest = line.remove();
    oldest.job.join();
    oldest.then.run();
  }
}
