package dev.nearbench.bench.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.conformance.internal.support.ConformanceCase;
import dev.nearbench.internal.DeviceLimitException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerificationTest {
  private final StringWriter out = new StringWriter();

  private Verification of(List<ConformanceCase> cases) {
    return new Verification(
        "cpu-serial", cases, new PrintWriter(out), new PrintWriter(Writer.nullWriter()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1000})
  void everyCaseRunsOnceAndEveryFailureCounts(int jobs) throws InterruptedException {
    Queue<Integer> ran = new ConcurrentLinkedQueue<>();
    List<Integer> numbers = IntStream.range(0, 20).boxed().toList();
    List<ConformanceCase> cases =
        numbers.stream()
            .map(
                number ->
                    new ConformanceCase(
                        "case " + number,
                        Set.of(),
                        subject -> {
                          ran.add(number);
                          if (number % 10 == 7) {
                            throw new IllegalStateException("wrong");
                          }
                        }))
            .toList();
    assertThat(of(cases).failures(jobs)).isEqualTo(2);
    assertThat(ran).containsExactlyInAnyOrderElementsOf(numbers);
    assertThat(out.toString().lines())
        .containsExactlyInAnyOrder(
            "cpu-serial: FAILED case 7: wrong", "cpu-serial: FAILED case 17: wrong");
  }

  @Test
  void workThatTheDeviceRefusesForALimitIsNoFailure() throws InterruptedException {
    Verification verification =
        of(
            List.of(
                new ConformanceCase(
                    "tiny",
                    Set.of(),
                    subject -> {
                      throw new DeviceLimitException("it flushes");
                    }),
                new ConformanceCase("bug", Set.of(), subject -> List.of().add(1))));
    assertThat(verification.failures(1)).isEqualTo(1);
    assertThat(verification.unsupported()).isEqualTo(1);
    assertThat(out.toString()).contains("unsupported tiny: it flushes", "FAILED bug");
  }

  @Test
  void aFullHeapEndsTheRunAsItself() {
    ConformanceCase greedy =
        new ConformanceCase(
            "greedy",
            Set.of(),
            subject -> {
              throw new OutOfMemoryError();
            });
    assertThatThrownBy(() -> of(List.of(greedy)).failures(2)).isInstanceOf(OutOfMemoryError.class);
  }
}
