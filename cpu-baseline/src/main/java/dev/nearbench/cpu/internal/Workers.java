package dev.nearbench.cpu.internal;

import dev.nearbench.PhaseListener;
import dev.nearbench.internal.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs independent tasks: all that tells {@code cpu-parallel} from {@code cpu-serial}. */
public final class Workers implements AutoCloseable {
  /** Elements that are worth a task of their own. */
  private static final int GRAIN = 1 << 16;

  private final int threads;
  private final ForkJoinPool pool;
  private final Optional<PhaseListener> listener;

  /** Work on the items from {@code first} to {@code end}. */
  @FunctionalInterface
  public interface Range {
    void run(int first, int end);
  }

  Workers(int threads, Optional<PhaseListener> listener) {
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
      inPool(ForkJoinTask.adapt(() -> tasks.parallelStream().forEach(action)));
    }
  }

  /**
   * A thread of the caller's own pool must not wait in {@code join}, which would run that pool's
   * other tasks inside this call, under its locks.
   */
  private void inPool(ForkJoinTask<?> task) {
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
    ended.acquireUninterruptibly();
    task.join();
  }

  /** Covers {@code count} items of {@code weight} elements each with ranges. */
  public void forRanges(int count, long weight, Range range) {
    forBlocks(count, Sizes.ceilDiv(GRAIN, weight), range);
  }

  /** Covers {@code count} items with ranges of one length, but for the last. */
  public void forBlocks(int count, int length, Range range) {
    if (count > 0 && count <= length) {
      range.run(0, count);
      return;
    }
    forEach(
        IntStream.range(0, Sizes.ceilDiv(count, length)).boxed().toList(),
        piece -> range.run(piece * length, (int) Math.min(count, (piece + 1L) * length)));
  }

  /** Runs a named step between its marks. */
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
    listener.ifPresent(heard -> heard.begin(name));
    T result = step.get();
    listener.ifPresent(heard -> heard.end(name));
    return result;
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
