package dev.nearbench.opencl;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Half of the suite. PoCL compiles on one thread, so the halves run side by side. */
class TreesConformanceTest {
  static final Predicate<String> TREES = name -> name.matches("(kd-tree|r-tree|shifted).*");

  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("opencl", TREES);
  }
}
