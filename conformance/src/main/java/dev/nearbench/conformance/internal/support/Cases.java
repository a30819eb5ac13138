package dev.nearbench.conformance.internal.support;

import dev.nearbench.Backend;
import dev.nearbench.internal.index.Dimensions;
import dev.nearbench.internal.index.IndexType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the cases of one algorithm under its name. */
public final class Cases {
  private final String name;
  private final List<Tag> commonTags;
  private final List<ConformanceCase> cases = new ArrayList<>();

  public Cases(String name, Tag... commonTags) {
    this.name = name;
    this.commonTags = List.of(commonTags);
  }

  /** Starts the cases of an index, or of one of its forms. */
  public static Cases of(IndexType type, String suffix) {
    String name = type.name() + suffix;
    return type.dimensions().equals(Dimensions.ANY) ? new Cases(name) : new Cases(name, Tag.TREE);
  }

  /** Adds a case that uses the shared backend. */
  public void add(String what, Consumer<Backend> body, Tag... tags) {
    addReopening(what, subject -> body.accept(subject.backend()), tags);
  }

  /** Adds a case that may open the device again, with other options. */
  public void addReopening(String what, Consumer<BackendUnderTest> body, Tag... tags) {
    Set<Tag> all =
        Stream.concat(commonTags.stream(), Stream.of(tags)).collect(Collectors.toUnmodifiableSet());
    cases.add(new ConformanceCase(name + ": " + what, all, body));
  }

  public List<ConformanceCase> list() {
    return List.copyOf(cases);
  }
}
