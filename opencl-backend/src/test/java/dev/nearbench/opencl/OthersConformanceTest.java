package dev.nearbench.opencl;

import dev.nearbench.conformance.internal.ConformanceTests;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases that {@link TreesConformanceTest} leaves. */
class OthersConformanceTest {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("opencl", ConformanceTests.tagged(Tag.TREE).negate());
  }
}
