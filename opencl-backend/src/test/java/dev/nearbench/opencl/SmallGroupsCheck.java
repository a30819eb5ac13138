package dev.nearbench.opencl;

import dev.nearbench.conformance.internal.ConformanceTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Run in a JVM of its own, in which PoCL allows groups of only 64. */
class SmallGroupsCheck {
  @TestFactory
  Stream<DynamicTest> conformance() {
    return ConformanceTests.of(
        "opencl",
        name ->
            name.matches(
                ".*(large k|duplicates|clusters, n 9000|least scratch|sort: (long|float) keys|scan|compact|tree: int keys).*"));
  }
}
