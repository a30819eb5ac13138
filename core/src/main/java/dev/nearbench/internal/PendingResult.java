package dev.nearbench.internal;

import dev.nearbench.Resident;
import java.util.function.Function;
import java.util.function.Supplier;

/** A result as a backend hands it over: how to read it, and how to release it. */
public record PendingResult<T>(Supplier<T> read, Runnable release) {
  /** Returns a result that is on the Java heap already. */
  public static <T> PendingResult<T> of(T result) {
    return new PendingResult<>(() -> result, () -> {});
  }

  /** Reads the result and releases it. */
  public T readOnce() {
    try {
      return read.get();
    } finally {
      release.run();
    }
  }

  public <U> PendingResult<U> map(Function<T, U> conversion) {
    return new PendingResult<>(() -> conversion.apply(read.get()), release);
  }

  /** Returns the result for a user, to live no longer than its backend. */
  public Resident<T> asResident(Lifetime backend) {
    Lifetime lifetime = backend.child("result");
    return new Resident<>() {
      @Override
      public T read() {
        return lifetime.use(read);
      }

      @Override
      public void close() {
        lifetime.close(release);
      }
    };
  }
}
