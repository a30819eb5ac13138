package dev.nearbench.io.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;

/** Runs tasks on the common pool, a few ahead of a reader who takes their results in order. */
public final class Pipeline<T> implements Iterator<T> {
  private static final int AHEAD = 2 * ForkJoinPool.getCommonPoolParallelism();

  private final Iterator<Supplier<T>> tasks;
  private final Deque<ForkJoinTask<Supplier<T>>> running = new ArrayDeque<>();

  private Pipeline(Iterator<Supplier<T>> tasks) {
    this.tasks = tasks;
  }

  /** Returns the results, for one pass. The tasks are drawn on the reader's thread. */
  public static <T> Iterable<T> of(Iterator<Supplier<T>> tasks) {
    Pipeline<T> results = new Pipeline<>(tasks);
    return () -> results;
  }

  @Override
  public boolean hasNext() {
    return !running.isEmpty() || tasks.hasNext();
  }

  @Override
  public T next() {
    while (running.size() <= AHEAD && tasks.hasNext()) {
      Supplier<T> task = tasks.next();
      running.add(ForkJoinTask.adapt(() -> outcome(task)).fork());
    }
    return running.remove().join().get();
  }

  /** A join would throw a copy of the exception, with another message. */
  private static <T> Supplier<T> outcome(Supplier<T> task) {
    try {
      T result = task.get();
      return () -> result;
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }
}
