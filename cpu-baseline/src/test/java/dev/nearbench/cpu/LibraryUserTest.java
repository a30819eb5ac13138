package dev.nearbench.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.Density;
import dev.nearbench.KnnIndex;
import dev.nearbench.Metric;
import dev.nearbench.PermutationOptions;
import dev.nearbench.PhaseListener;
import dev.nearbench.Points;
import dev.nearbench.conformance.internal.support.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program that embeds the CPU backends sees. */
class LibraryUserTest {
  /** Opens three backends, in a JVM of its own. */
  public static void main(String[] arguments) {
    for (String name : List.of("cpu-serial", "cpu-parallel", "cpu-serial")) {
      Backends.open(name).close();
    }
  }

  @ParameterizedTest
  @CsvSource({"-Dnothing, 1", "--add-modules=jdk.incubator.vector, 0"})
  void theLackOfSimdIsLoggedOnce(String option, int lines) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName())
            .redirectErrorStream(true)
            .start();
    assertThat(child.inputReader().lines().filter(line -> line.contains("without SIMD")))
        .hasSize(lines);
    assertThat(child.waitFor()).isZero();
  }

  /** Left alone, each of these would run for many minutes. */
  @ParameterizedTest
  @ValueSource(strings = {"cpu-serial", "cpu-parallel"})
  void anInterruptEndsAPassThatIsUnderWay(String name) {
    Points points = Shape.UNIFORM.draw(1_000_000, 16, new SplittableRandom(1));
    Thread caller = Thread.currentThread();
    List<Thread> reporters = new ArrayList<>();
    PhaseListener interrupter =
        new PhaseListener() {
          @Override
          public void begin(String phase) {}

          @Override
          public void end(String phase) {}

          @Override
          public void progress(double share) {
            reporters.add(Thread.currentThread());
            caller.interrupt();
          }
        };
    try (Backend backend =
        Backends.open(name, BackendOptions.defaults().withListener(interrupter))) {
      assertThatThrownBy(() -> backend.densityPeaks(points, Density.GAUSSIAN))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(reporters).containsOnly(caller);

      Points fewer = Shape.UNIFORM.draw(200_000, 16, new SplittableRandom(2));
      for (KnnIndex index :
          List.of(
              backend.bruteForce(points),
              backend.kdTree(fewer),
              backend
                  .permutation(fewer, Metric.L2, PermutationOptions.defaults().withPivots(8))
                  .withCandidates(100_000))) {
        CompletableFuture.runAsync(
            caller::interrupt, CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS));
        assertThatThrownBy(() -> index.search(points, 10))
            .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
      }
    }
  }
}
