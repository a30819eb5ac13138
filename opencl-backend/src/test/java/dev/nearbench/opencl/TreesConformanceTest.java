package dev.nearbench.opencl;

import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Half of the suite. PoCL compiles on one thread, so the halves run side by side. */
class TreesConformanceTest {

  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("opencl", ConformanceTests.tagged(Tag.TREE));
  }
}
