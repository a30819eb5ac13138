package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.Resident;
import dev.nearbench.ResidentKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The inputs of one call, copied to the backend first if the call is to be resident. */
public final class Residents implements AutoCloseable {
  private final Backend backend;
  private final boolean resident;
  private final List<ResidentKeys> held = new ArrayList<>();

  public Residents(Backend backend, boolean resident) {
    this.backend = backend;
    this.resident = resident;
  }

  public KeyArray place(KeyArray keys) {
    if (!resident) {
      return keys;
    }
    ResidentKeys copy = backend.resident(keys);
    held.add(copy);
    return copy;
  }

  /** Times the making of a result, and its reading too unless the call is resident. */
  public <T> T time(Stopwatch watch, String phase, Supplier<Resident<T>> call) {
    try (Resident<T> result = watch.time(phase, call)) {
      return resident ? result.read() : watch.time(phase, result::read);
    }
  }

  @Override
  public void close() {
    held.forEach(ResidentKeys::close);
  }
}
