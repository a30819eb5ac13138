package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.Points;
import dev.nearbench.Resident;
import dev.nearbench.ResidentKeys;
import dev.nearbench.ResidentPoints;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.reports.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps the transfers of one call inside or outside the timer. A resident call copies its inputs to
 * the backend, and reads its result back, untimed; an end-to-end call times both. Closing the scope
 * frees the copies.
 */
public final class CallScope implements AutoCloseable {
  private final Backend backend;
  private final boolean resident;
  private final List<Runnable> releases = new ArrayList<>();

  public CallScope(Backend backend, boolean resident) {
    this.backend = backend;
    this.resident = resident;
  }

  public KeyArray place(KeyArray keys) {
    if (!resident) {
      return keys;
    }
    ResidentKeys copy = backend.resident(keys);
    releases.add(copy::close);
    return copy;
  }

  public Points place(Points points) {
    if (!resident) {
      return points;
    }
    ResidentPoints copy = backend.resident(points);
    releases.add(copy::close);
    return copy;
  }

  /** Does the same for an index's data, which stays on the host if it is to be streamed. */
  public Points placeData(Points data) {
    return StandardBackend.of(backend).group().keeps(data.size(), data.dim()) ? place(data) : data;
  }

  /** Times the making of a result, and its reading too unless the call is resident. */
  public <T> T time(Stopwatch watch, String phase, Supplier<Resident<T>> call) {
    try (Resident<T> result = watch.time(phase, call)) {
      return read(watch, phase, result::read);
    }
  }

  /** Reads a result, which is timed unless the call is resident. */
  public <T> T read(Stopwatch watch, String phase, Supplier<T> read) {
    return resident ? read.get() : watch.time(phase, read);
  }

  /** Times a query in the form that the call's scope uses. */
  public <T> T query(Stopwatch watch, Supplier<Resident<T>> onBackend, Supplier<T> toHeap) {
    return resident ? time(watch, Span.QUERY, onBackend) : watch.time(Span.QUERY, toHeap);
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
    releases.clear();
  }
}
