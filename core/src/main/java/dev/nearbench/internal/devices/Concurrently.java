package dev.nearbench.internal.devices;

import dev.nearbench.internal.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs a job for each of several devices at once. */
public final class Concurrently {
  private Concurrently() {}

  /**
   * Runs the first job on the calling thread, and each other on a thread of its own. A failure or
   * an interrupt of the caller interrupts those threads, and is thrown only once all have ended, so
   * that none still reads the caller's rows.
   *
   * @param abandon tells the jobs that one has failed
   */
  public static void run(int jobs, IntConsumer job, Runnable abandon) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Semaphore ended = new Semaphore(0);
    List<Thread> threads = new ArrayList<>();
    Consumer<Throwable> fail =
        cause -> {
          failure.compareAndSet(null, cause);
          abandon.run();
          threads.forEach(Thread::interrupt);
        };
    IntConsumer guarded =
        number -> {
          try {
            job.accept(number);
          } catch (RuntimeException | Error e) {
            fail.accept(e);
          } finally {
            ended.release();
          }
        };
    IntStream.range(1, jobs)
        .forEach(
            number -> threads.add(new Thread(() -> guarded.accept(number), "nearbench-device")));
    threads.forEach(Thread::start);
    guarded.accept(0);
    if (!ended.tryAcquire(jobs)) {
      try {
        ended.acquire(jobs);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        fail.accept(Interrupts.cancellation());
        ended.acquireUninterruptibly(jobs);
      }
    }
    if (failure.get() instanceof Error error) {
      throw error;
    }
    if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
