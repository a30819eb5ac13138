package dev.nearbench.conformance.internal.support;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.PhaseListener;
import java.util.List;
import java.util.function.Function;

/** The backend under test: open with the default options, and able to open again with others. */
public final class BackendUnderTest implements AutoCloseable {
  private final Function<BackendOptions, Backend> opener;
  private final Backend backend;

  public BackendUnderTest(String name) {
    this(options -> Backends.open(name, options));
  }

  public BackendUnderTest(Function<BackendOptions, Backend> opener) {
    this.opener = opener;
    backend = opener.apply(BackendOptions.defaults());
  }

  /** Returns options whose listener lists the phases that begin, but for compiling. */
  public static BackendOptions recording(List<String> phases) {
    return BackendOptions.defaults()
        .withListener(
            new PhaseListener() {
              @Override
              public void begin(String phase) {
                if (!phase.equals(COMPILE)) {
                  phases.add(phase);
                }
              }

              @Override
              public void end(String phase) {}
            });
  }

  /** Opens the named CPU backend or, if its module is absent, {@code own}'s device again. */
  public static Backend partner(String cpu, Backend own) {
    return Backends.open(Backends.status(cpu).usable() ? cpu : own.name());
  }

  /** Returns the shared backend, which a case must not close. */
  public Backend backend() {
    return backend;
  }

  /** Returns a second backend on the same device, which the case closes. */
  public Backend open(BackendOptions options) {
    return opener.apply(options);
  }

  @Override
  public void close() {
    backend.close();
  }
}
