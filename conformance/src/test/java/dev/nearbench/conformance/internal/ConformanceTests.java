package dev.nearbench.conformance.internal;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.nearbench.BackendStatus;
import dev.nearbench.Backends;
import dev.nearbench.conformance.internal.support.BackendUnderTest;
import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.conformance.internal.support.Tag;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs the conformance suite under JUnit; the backends' tests share it. */
public final class ConformanceTests {
  private ConformanceTests() {}

  public static Stream<DynamicTest> of(String backend) {
    return of(backend, tags -> true);
  }

  public static Stream<DynamicTest> of(String backend, Predicate<Set<Tag>> chosen) {
    BackendStatus status = Backends.status(backend);
    need(backend, status.usable(), status.toString());
    return of(new BackendUnderTest(backend), chosen);
  }

  /** Returns the choice of the cases that have any of some tags. */
  public static Predicate<Set<Tag>> tagged(Tag... wanted) {
    return tags -> Stream.of(wanted).anyMatch(tags::contains);
  }

  /** Closes the subject after the last test. */
  public static Stream<DynamicTest> of(BackendUnderTest subject, Predicate<Set<Tag>> chosen) {
    List<ConformanceCase> cases =
        ConformanceSuite.cases(false).stream().filter(each -> chosen.test(each.tags())).toList();
    assertFalse(cases.isEmpty(), "no case has the chosen tags");
    return cases.stream()
        .map(each -> dynamicTest(each.name(), () -> run(each, subject)))
        .onClose(subject::close);
  }

  /** Skips the test with a reason when something is absent, unless the build requires it. */
  public static void need(String what, boolean present, String reason) {
    if (List.of(System.getProperty("nearbench.require", "").split(",")).contains(what)) {
      assertTrue(present, reason);
    }
    if (!present) {
      System.err.println("Skipped: " + reason);
    }
    assumeTrue(present, reason);
  }

  private static void run(ConformanceCase each, BackendUnderTest subject) {
    assertDoesNotThrow(() -> each.body().accept(subject), each.name());
  }
}
