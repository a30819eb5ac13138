package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.gpu.internal.points.Measurable;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.knn.Keys;
import dev.nearbench.internal.peaks.BlockSweeps;
import dev.nearbench.internal.peaks.Sweep;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Sweeps from visitors to a block, on a device. */
public final class GpuBlockSweeps implements BlockSweeps {
  private final Gpu gpu;
  private final Lifetime lifetime;
  private final Buffers owned;
  private final DirectPairs pairs;

  /** Prepares the block, in buffers that {@code owner} holds. */
  public GpuBlockSweeps(Gpu gpu, Lifetime backend, Buffers owner, Points block) {
    this.gpu = gpu;
    lifetime = backend.child("block");
    owned = owner;
    pairs = DirectPairs.of(gpu, owner, Measurable.data(gpu, owner, block, Metric.L2));
  }

  @Override
  public long[] histogram(Sweep sweep, Points visitors) {
    return visit(visitors, 1 + Sweep.BINS, (scratch, out) -> new Task(sweep, out));
  }

  @Override
  public double[] densities(Sweep sweep, Points visitors) {
    return Arrays.stream(
            visit(
                visitors,
                visitors.size(),
                (scratch, out) -> Task.ofVisitors(sweep, out, out, out, out)))
        .mapToDouble(
            tally ->
                sweep.step() == Sweep.Step.COUNT
                    ? (double) tally
                    : (double) Keys.score(tally) + Float.intBitsToFloat((int) tally))
        .toArray();
  }

  @Override
  public long[] links(Points visitors, int[] denser) {
    long[] links =
        visit(
            visitors,
            visitors.size(),
            (scratch, out) ->
                Task.ofVisitors(
                    Sweep.NEAREST,
                    scratch.copyOf(denser),
                    scratch.copyOf(IntStream.range(0, pairs.size()).toArray()),
                    out,
                    out));
    return Arrays.stream(links).map(link -> link < 0 ? Keys.FAR : link).toArray();
  }

  @Override
  public float[] borders(
      Sweep sweep, int[] labels, float[] rho, Points visitors, int[] visitorLabels) {
    long[] tallies =
        visit(
            visitors,
            visitors.size(),
            (scratch, out) -> {
              Buffer densities = scratch.bytes((long) rho.length * Float.BYTES);
              gpu.upload(rho, 0, rho.length, densities);
              return Task.ofVisitors(
                  sweep, scratch.copyOf(visitorLabels), scratch.copyOf(labels), densities, out);
            });
    float[] densest = new float[tallies.length];
    for (int i = 0; i < densest.length; i++) {
      densest[i] = tallies[i] == 0 ? -1 : Float.intBitsToFloat((int) tallies[i] - 1);
    }
    return densest;
  }

  @Override
  public void close() {
    lifetime.close(owned::close);
  }

  /** Runs a task whose output is some 64-bit words that start at 0, and returns them. */
  private long[] visit(Points visitors, int words, BiFunction<Buffers, Buffer, Task> task) {
    long[] results = new long[words];
    lifetime.run(
        () ->
            gpu.withScratch(
                scratch -> {
                  Buffer out = scratch.words(2L * words, 0);
                  pairs.visit(
                      task.apply(scratch, out), Measurable.data(gpu, scratch, visitors, Metric.L2));
                  gpu.download(out, results, 0, words);
                }));
    return results;
  }
}
