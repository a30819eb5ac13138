package dev.nearbench.gpu.internal;

import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.backend.Gauges;
import java.util.Optional;
import java.util.Timer;
import java.util.stream.IntStream;

/** A device's microbenchmarks and memory counters. */
public record GpuGauges(Gpu gpu, Optional<Program> tensorProbe) implements Gauges {
  private static final int CHAINS = 16;
  public static final Program PROBES =
      Program.of("probe.cl", Program.SMALL_GROUP, "CHAINS " + CHAINS);

  /** A thread's multiply-adds in a round of {@code knn/mma_probe.cl}. */
  private static final int TENSOR_ROUND = 8 * 16 * 8 * 16 / 32;

  private static final int LAUNCHES = 200;
  private static final int GROUPS_PER_UNIT = 32;

  @Override
  public void probe(Timer timer) {
    Program program = gpu.widened(PROBES);
    // Far more than any cache holds, yet quick on a processor.
    int words =
        Integer.highestOneBit(
            (int) Math.min(gpu.info().gpu() ? 1 << 28 : 1 << 24, gpu.scratchBytes() / 8));
    int[] heap = new int[words / 4];
    gpu.withScratch(
        scratch -> {
          Buffer from = scratch.words(words, 1);
          Buffer to = scratch.words(words, 0);
          timer.time(
              Microbenchmark.COPY,
              8.0 * words,
              waiting(() -> gpu.launchOver(program, "copy", words / 4, from, to)));
          timer.time(
              Microbenchmark.UPLOAD,
              4.0 * heap.length,
              waiting(() -> gpu.upload(heap, 0, heap.length, to)));
          timer.time(
              Microbenchmark.DOWNLOAD,
              4.0 * heap.length,
              () -> gpu.download(from, heap, 0, heap.length));
          timer.time(
              Microbenchmark.LAUNCH,
              LAUNCHES,
              waiting(
                  () ->
                      IntStream.range(0, LAUNCHES)
                          .forEach(i -> gpu.launch(program, "copy", 1, from, to))));
          multiply(timer, Microbenchmark.MULTIPLY, program, CHAINS, scratch);
          tensorProbe.ifPresent(
              tensor -> multiply(timer, Microbenchmark.TENSOR, tensor, TENSOR_ROUND, scratch));
        });
  }

  private void multiply(
      Timer timer, Microbenchmark probe, Program program, int perRound, Buffers scratch) {
    int groups = GROUPS_PER_UNIT * gpu.info().computeUnits();
    long threads = (long) groups * program.threads();
    int rounds = gpu.info().gpu() ? 2048 : 256;
    Buffer out = scratch.bytes(threads * Float.BYTES);
    timer.time(
        probe,
        (double) threads * rounds * perRound,
        waiting(() -> gpu.launch(program, "multiply", groups, rounds, 0.5f, out)));
  }

  private Runnable waiting(Runnable launch) {
    return () -> gpu.withScratch(unused -> launch.run());
  }

  @Override
  public long usedBytes() {
    return gpu.memory().usedBytes();
  }

  @Override
  public long peakBytes() {
    return gpu.memory().peakBytes();
  }

  @Override
  public Optional<String> pciAddress() {
    return gpu.pciAddress();
  }
}
