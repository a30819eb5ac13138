package dev.nearbench.io.internal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on inputs in the common pool, a few ahead of a reader who takes the results in order. */
public final class Pipeline<I, T> implements Iterator<T> {
  private static final int AHEAD = 2 * ForkJoinPool.getCommonPoolParallelism();

  private final Iterator<I> inputs;
  private final Function<I, T> work;
  private final Deque<ForkJoinTask<Supplier<T>>> running = new ArrayDeque<>();

  private Pipeline(Iterator<I> inputs, Function<I, T> work) {
    this.inputs = inputs;
    this.work = work;
  }

  /** Returns the results, for one pass. The inputs are drawn on the reader's thread. */
  public static <I, T> Iterable<T> of(Iterator<I> inputs, Function<I, T> work) {
    Pipeline<I, T> results = new Pipeline<>(inputs, work);
    return () -> results;
  }

  @Override
  public boolean hasNext() {
    return !running.isEmpty() || inputs.hasNext();
  }

  @Override
  public T next() {
    while (running.size() <= AHEAD && inputs.hasNext()) {
      I input = inputs.next();
      running.add(ForkJoinTask.adapt(() -> outcome(input)).fork());
    }
    return running.remove().join().get();
  }

  /** A join would throw a copy of the exception, with another message. */
  private Supplier<T> outcome(I input) {
    try {
      T result = work.apply(input);
      return () -> result;
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }
}
