package dev.nearbench.opencl;

import dev.nearbench.internal.conformance.ConformanceTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class OpenClConformanceTest {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("opencl");
  }
}
