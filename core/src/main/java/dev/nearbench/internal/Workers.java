package dev.nearbench.internal;

import dev.nearbench.PhaseListener;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs independent tasks on a pool, or on the caller if there is one thread. This is the only
 * difference between {@code cpu-parallel} and {@code cpu-serial}.
 */
public final class Workers implements AutoCloseable {
  /** The least work, in array elements, that is worth a task of its own. */
  private static final int GRAIN = 1 << 16;

  private static final long POLL_MILLIS = 200;

  private final int threads;
  private final ForkJoinPool pool;
  private final Optional<PhaseListener> listener;

  /** Work on the items from {@code first} to {@code end}. */
  @FunctionalInterface
  public interface Range {
    void run(int first, int end);
  }

  public Workers(int threads, Optional<PhaseListener> listener) {
    this.threads = threads;
    this.pool = new ForkJoinPool(threads);
    this.listener = listener;
  }

  public int threads() {
    return threads;
  }

  public <T> void forEach(List<T> tasks, Consumer<T> action) {
    if (threads == 1 || tasks.size() <= 1) {
      tasks.forEach(action);
    } else {
      inPool(() -> tasks.parallelStream().forEach(action), Semaphore::acquireUninterruptibly);
    }
  }

  /**
   * Runs work in the pool and waits for it. Other threads wait on a semaphore: if the caller
   * belongs to another fork-join pool, {@code join} would run that pool's tasks inside this call,
   * under its locks.
   *
   * @param await acquires the permit that is released when the work ends
   */
  private void inPool(Runnable work, Consumer<Semaphore> await) {
    ForkJoinTask<?> task = ForkJoinTask.adapt(work);
    if (pool.equals(ForkJoinTask.getPool())) {
      task.invoke();
      return;
    }
    Semaphore ended = new Semaphore(0);
    pool.execute(
        () -> {
          task.quietlyInvoke();
          ended.release();
        });
    await.accept(ended);
    task.join();
  }

  /**
   * Waits for a search and reports its progress. After an interrupt it spins, because the blocks
   * poll this thread's interrupt status and a blocking wait would clear it.
   */
  @SuppressWarnings("ThreadPriorityCheck") // It yields only until the blocks in hand have ended.
  private static void awaitSearch(Semaphore ended, Runnable report) {
    try {
      while (!ended.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        report.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      while (!ended.tryAcquire()) {
        Thread.yield();
      }
    }
  }

  /** Runs {@code count} items in parallel ranges, sized by an item's cost in array elements. */
  public void forRanges(int count, long weight, Range range) {
    forBlocks(count, Sizes.ceilDiv(GRAIN, weight), range);
  }

  /** Runs {@code count} items in parallel ranges of {@code length}; the last may be shorter. */
  public void forBlocks(int count, int length, Range range) {
    if (count > 0 && count <= length) {
      range.run(0, count);
      return;
    }
    forEach(
        IntStream.range(0, Sizes.ceilDiv(count, length)).boxed().toList(),
        piece -> range.run(piece * length, (int) Math.min(count, (piece + 1L) * length)));
  }

  /**
   * Does as {@link #forBlocks}, for a search that an interrupt of the calling thread may abandon.
   * It must change nothing that outlives a failed call. A long block may return early once the
   * caller is interrupted, since this then throws.
   */
  public void forSearchBlocks(int count, int length, Range range) {
    forSearchBlocks(count, length, range, share -> {});
  }

  /** Like {@link #forSearchBlocks}, and reports the progress of a pass to the listener. */
  public void forPassBlocks(int count, int length, Range range) {
    forSearchBlocks(count, length, range, this::progress);
  }

  private void forSearchBlocks(int count, int length, Range range, DoubleConsumer progress) {
    Thread caller = Thread.currentThread();
    int blocks = Sizes.ceilDiv(count, length);
    AtomicInteger done = new AtomicInteger();
    Runnable report = () -> progress.accept((double) done.get() / blocks);
    // Blocks are skipped rather than failed, so that none is still running when the caller throws.
    IntConsumer block =
        index -> {
          if (!caller.isInterrupted()) {
            range.run(index * length, (int) Math.min(count, (index + 1L) * length));
            done.incrementAndGet();
          }
        };
    if (threads == 1 || blocks <= 1) {
      for (int index = 0; index < blocks; index++) {
        block.accept(index);
        report.run();
      }
    } else {
      inPool(
          () -> IntStream.range(0, blocks).parallel().forEach(block),
          ended -> awaitSearch(ended, report));
    }
    Interrupts.check();
  }

  /** Tells the listener how much of a pass over all pairs is done. */
  public void progress(double share) {
    listener.ifPresent(each -> each.progress(share));
  }

  /** Runs a step, and tells the listener when that phase begins and ends. */
  public void phase(String name, Runnable step) {
    phaseOf(
        name,
        () -> {
          step.run();
          return step;
        });
  }

  /** Does as {@link #phase(String, Runnable)}, for a step with a result. */
  public <T> T phaseOf(String name, Supplier<T> step) {
    listener.ifPresent(each -> each.begin(name));
    T result = step.get();
    listener.ifPresent(each -> each.end(name));
    return result;
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
