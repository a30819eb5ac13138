package dev.nearbench.gpu.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopyThreadPoolTest {
  @Test
  void eachPieceIsDoneOnceBeforeItsJobsStep() {
    IntStream.range(0, 4).parallel().forEach(seed -> runPipeline(new SplittableRandom(seed)));
  }

  @Test
  void aFailureReachesTheCallerOnceNoJobIsRunning() {
    int[] later = new int[100];
    assertThatThrownBy(
            () -> {
              try (CopyPipeline pipeline = new CopyPipeline(2)) {
                CopyThreadPool.Job failing =
                    new CopyThreadPool.Job(
                        3,
                        0,
                        piece -> {
                          throw new OutOfMemoryError("no page");
                        });
                pipeline.add(failing, true, () -> later[0] = -1);
                pipeline.add(counting(later, 0), true, () -> later[1] = -1);
                pipeline.complete();
              }
            })
        .isInstanceOf(OutOfMemoryError.class);
    assertThat(later).containsOnly(1);
  }

  private static void runPipeline(SplittableRandom random) {
    List<Integer> steps = new ArrayList<>();
    try (CopyPipeline pipeline = new CopyPipeline(random.nextInt(1, 6))) {
      for (int i = 0; i < 300; i++) {
        int number = i;
        int[] counts = new int[random.nextInt(1, 200)];
        pipeline.makeRoom();
        pipeline.add(
            counting(counts, random.nextInt(2) * 100_000L),
            random.nextInt(4) > 0,
            () -> {
              assertThat(counts).containsOnly(1);
              steps.add(number);
            });
      }
      pipeline.complete();
    }
    assertThat(steps).hasSize(300).isSorted();
  }

  private static CopyThreadPool.Job counting(int[] counts, long lingerNanos) {
    return new CopyThreadPool.Job(counts.length, lingerNanos, piece -> counts[piece]++);
  }
}
