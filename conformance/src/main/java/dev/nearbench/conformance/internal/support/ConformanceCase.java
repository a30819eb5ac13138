package dev.nearbench.conformance.internal.support;

import java.util.Set;
import java.util.function.Consumer;

/** One named check of a backend. Its body throws if the backend fails it. */
public record ConformanceCase(String name, Set<Tag> tags, Consumer<BackendUnderTest> body) {}
