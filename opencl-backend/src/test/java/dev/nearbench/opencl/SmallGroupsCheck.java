package dev.nearbench.opencl;

import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Run in a JVM of its own, in which PoCL allows groups of only 64. */
class SmallGroupsCheck {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("opencl", ConformanceTests.tagged(Tag.GROUP_SIZE));
  }
}
