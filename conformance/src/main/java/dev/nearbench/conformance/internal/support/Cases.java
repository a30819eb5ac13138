package dev.nearbench.conformance.internal.support;

import dev.nearbench.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers the cases of one algorithm under its name. */
public final class Cases {
  private final String name;
  private final List<ConformanceCase> cases = new ArrayList<>();

  public Cases(String name) {
    this.name = name;
  }

  public void add(String what, Consumer<Backend> body) {
    addReopening(what, subject -> body.accept(subject.backend()));
  }

  public void addReopening(String what, Consumer<BackendUnderTest> body) {
    cases.add(new ConformanceCase(name + ": " + what, body));
  }

  public List<ConformanceCase> list() {
    return List.copyOf(cases);
  }
}
