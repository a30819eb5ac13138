package dev.nearbench.internal.conformance;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;

/** The backend under test: open with the default options, and able to open again with others. */
public final class Subject implements AutoCloseable {
  private final Backend backend;

  public Subject(String name) {
    backend = Backends.open(name);
  }

  /** Returns the shared backend, which a case must not close. */
  public Backend backend() {
    return backend;
  }

  /** Returns a second backend on the same device, which the case closes. */
  public Backend open(BackendOptions options) {
    return Backends.open(backend.name(), options);
  }

  @Override
  public void close() {
    backend.close();
  }
}
