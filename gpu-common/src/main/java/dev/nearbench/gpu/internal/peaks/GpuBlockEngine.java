package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.gpu.internal.points.PointPreparation;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Runs pair passes between one block's points and visitors, the points of another block. */
public record GpuBlockEngine(Gpu gpu, Buffers owned, DirectPairs pairs) implements BlockEngine {

  @Override
  public long[] histogram(PairPass pass, RowSource visitors) {
    return visit(visitors, 1 + PairPass.BINS, (scratch, out) -> new PairPassBuffers(pass, out));
  }

  @Override
  public double[] densities(PairPass pass, RowSource visitors) {
    return Arrays.stream(
            visit(
                visitors,
                visitors.count(),
                (scratch, out) -> PairPassBuffers.ofVisitors(pass, out, out, out, out)))
        .mapToDouble(
            tally ->
                pass.step() == PairPass.Step.COUNT
                    ? (double) tally
                    : (double) ScoredId.score(tally) + Float.intBitsToFloat((int) tally))
        .toArray();
  }

  @Override
  public long[] links(RowSource visitors, int[] denser) {
    long[] links =
        visit(
            visitors,
            visitors.count(),
            (scratch, out) ->
                PairPassBuffers.ofVisitors(
                    PairPass.NEAREST,
                    scratch.copyOf(denser),
                    scratch.copyOf(IntStream.range(0, pairs.size()).toArray()),
                    out,
                    out));
    return Arrays.stream(links).map(link -> Math.min(link, ScoredId.FAR)).toArray();
  }

  @Override
  public float[] borders(
      PairPass pass, int[] labels, float[] rho, RowSource visitors, int[] visitorLabels) {
    long[] tallies =
        visit(
            visitors,
            visitors.count(),
            (scratch, out) -> {
              Buffer densities = scratch.bytes((long) rho.length * Float.BYTES);
              gpu.upload(rho, 0, rho.length, densities);
              return PairPassBuffers.ofVisitors(
                  pass, scratch.copyOf(visitorLabels), scratch.copyOf(labels), densities, out);
            });
    float[] densest = new float[tallies.length];
    for (int i = 0; i < densest.length; i++) {
      densest[i] = tallies[i] == 0 ? -1 : Float.intBitsToFloat((int) tallies[i] - 1);
    }
    return densest;
  }

  @Override
  public void release() {
    owned.close();
  }

  /** Runs a pass whose output is some 64-bit words that start at 0, and returns them. */
  private long[] visit(
      RowSource visitors, int words, BiFunction<Buffers, Buffer, PairPassBuffers> buffers) {
    long[] results = new long[words];
    gpu.withScratch(
        scratch -> {
          Buffer out = scratch.words(2L * words, 0);
          pairs.visit(
              buffers.apply(scratch, out),
              PointPreparation.data(gpu, scratch, visitors, Metric.L2));
          gpu.download(out, results, 0, words);
        });
    return results;
  }
}
