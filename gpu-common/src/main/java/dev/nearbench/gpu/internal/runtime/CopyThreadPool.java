package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.internal.Sizes;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The process's threads for the host's side of transfers. Waking a thread takes as long as moving a
 * megabyte, so on request they linger after a job, and spin until the next.
 */
final class CopyThreadPool {
  /** The threads that can share a job, with the one that joins it. */
  static final int SIZE = Sizes.clamp(Runtime.getRuntime().availableProcessors(), 2, 16);

  private static final int SPINS_BEFORE_YIELDING = 200;
  private static final Queue<Job> JOBS = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger AWAKE = new AtomicInteger();
  private static final Executor THREADS = Executors.newCachedThreadPool(CopyThreadPool::daemon);

  private CopyThreadPool() {}

  /** Numbered pieces of work, of which each is done once, by any thread. */
  static final class Job {
    private final int pieces;
    private final long lingerNanos;
    private final IntConsumer piece;
    private final AtomicInteger begun = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private volatile @Nullable Throwable failure;

    /**
     * Creates a job. Sharing is optional: {@link #join} runs any remaining pieces on the caller.
     */
    Job(int pieces, long lingerNanos, IntConsumer piece) {
      this.pieces = pieces;
      this.lingerNanos = lingerNanos;
      this.piece = piece;
    }

    /** Offers the job, which must have at least one piece, to the pool's threads. */
    void share() {
      JOBS.add(this);
      wakeOne(lingerNanos);
    }

    /** Does the pieces that no one has begun, and waits for the others. */
    void finish() {
      work();
      while (done.get() < pieces) {
        pause(() -> done.get() == pieces);
      }
    }

    /** Finishes, and throws what a piece threw. */
    void join() {
      finish();
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure instanceof RuntimeException exception) {
        throw exception;
      }
    }

    private void work() {
      for (int i = claim(); i < pieces; i = claim()) {
        if (i == pieces - 1) {
          JOBS.remove(this);
        }
        try {
          piece.accept(i);
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        done.incrementAndGet();
      }
    }

    private int claim() {
      return begun.get() < pieces ? begun.getAndIncrement() : pieces;
    }
  }

  private static void wakeOne(long lingerNanos) {
    int maxAwake = SIZE - 1;
    if (AWAKE.get() < maxAwake
        && AWAKE.getAndUpdate(awake -> Math.min(awake + 1, maxAwake)) < maxAwake) {
      try {
        THREADS.execute(() -> runWorker(lingerNanos));
      } catch (OutOfMemoryError noThread) {
        // Whoever joins a job does what is left of it.
        AWAKE.decrementAndGet();
      }
    }
  }

  private static void runWorker(long lingerNanos) {
    try {
      if (lingerNanos > 0 || !JOBS.isEmpty()) {
        wakeOne(lingerNanos);
        wakeOne(lingerNanos);
      }
      workUntilIdle(lingerNanos);
    } finally {
      AWAKE.decrementAndGet();
    }
    // A job shared just now may have counted on this thread.
    if (!JOBS.isEmpty()) {
      wakeOne(0);
    }
  }

  private static void workUntilIdle(long lingerNanos) {
    long until = System.nanoTime() + lingerNanos;
    for (Job job = JOBS.peek(); job != null || System.nanoTime() < until; job = JOBS.peek()) {
      if (job == null) {
        pause(() -> !JOBS.isEmpty());
      } else {
        job.work();
        until = Math.max(until, System.nanoTime() + job.lingerNanos);
      }
    }
  }

  /** Waits some microseconds at most, and then offers the core to other threads. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is a courtesy; no result depends on it.
  private static void pause(BooleanSupplier over) {
    for (int i = 0; i < SPINS_BEFORE_YIELDING; i++) {
      if (over.getAsBoolean()) {
        return;
      }
      Thread.onSpinWait();
    }
    Thread.yield();
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "nearbench-copier");
    thread.setDaemon(true);
    return thread;
  }
}
