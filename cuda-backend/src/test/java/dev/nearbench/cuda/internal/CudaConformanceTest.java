package dev.nearbench.cuda.internal;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CudaConformanceTest {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of("cuda");
  }
}
