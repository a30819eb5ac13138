package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets small searches from several threads share a turn on a device. The calls that arrive during
 * one turn wait, and one of them then runs all that are like it as one batch. No call waits for
 * others to arrive.
 */
public final class SharedTurns {
  private final List<Call> waiting = new ArrayList<>();
  private boolean busy;

  private static final class Call {
    final Object kind;
    final RowSource queries;
    boolean ended;
    @Nullable LongPages keys;

    Call(Object kind, RowSource queries) {
      this.kind = kind;
      this.queries = queries;
    }
  }

  /**
   * Returns what {@code search} gives for the queries.
   *
   * @param kind equal for the calls whose searches are the same
   * @param search gives as many keys for every query, whatever else is in its batch
   */
  public LongPages search(Object kind, RowSource queries, Function<RowSource, LongPages> search) {
    Call own = new Call(kind, queries);
    List<Call> calls = awaitTurn(own);
    if (!calls.isEmpty()) {
      try {
        if (calls.size() == 1) {
          return search.apply(queries);
        }
        searchTogether(calls, search);
      } finally {
        endTurn(calls);
      }
    }
    return own.keys != null ? own.keys : search.apply(queries);
  }

  /** Returns the calls that this thread is to run, or none if another has run its call. */
  private synchronized List<Call> awaitTurn(Call own) {
    waiting.add(own);
    boolean interrupted = false;
    while (busy && !own.ended) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (own.ended) {
      return List.of();
    }
    busy = true;
    List<Call> calls = waiting.stream().filter(call -> call.kind.equals(own.kind)).toList();
    waiting.removeAll(calls);
    return calls;
  }

  private synchronized void endTurn(List<Call> calls) {
    calls.forEach(call -> call.ended = true);
    busy = false;
    notifyAll();
  }

  private static void searchTogether(List<Call> calls, Function<RowSource, LongPages> search) {
    RowSource model = calls.get(0).queries;
    int count = calls.stream().mapToInt(call -> call.queries.count()).sum();
    float[] rows = new float[count * model.dim()];
    int first = 0;
    for (Call call : calls) {
      call.queries.read(0, call.queries.count(), rows, first * model.dim());
      first += call.queries.count();
    }
    LongPages all;
    try {
      all = search.apply(new HeapRows(rows, model.dim(), model.prepared()));
    } catch (RuntimeException e) {
      // Each call then runs alone, so that a bad query or an interrupt reaches only its own thread.
      return;
    }
    int at = 0;
    for (Call call : calls) {
      long[] keys = new long[all.size() / count * call.queries.count()];
      for (int i = 0; i < keys.length; i++) {
        keys[i] = all.get(at++);
      }
      call.keys = LongPages.of(keys);
    }
  }
}
