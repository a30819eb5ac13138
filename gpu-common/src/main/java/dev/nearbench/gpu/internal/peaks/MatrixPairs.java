package dev.nearbench.gpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.gpu.internal.knn.KnnPrograms;
import dev.nearbench.gpu.internal.knn.ScoreMatrix;
import dev.nearbench.gpu.internal.points.DeviceRows;
import dev.nearbench.gpu.internal.runtime.Buffer;
import dev.nearbench.gpu.internal.runtime.Buffers;
import dev.nearbench.gpu.internal.runtime.Gpu;
import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The published way: blocks of rows of the distance matrix, which the streams take in turn. Each
 * pass makes the blocks again, so only the scratch budget is ever held.
 */
public final class MatrixPairs {
  private final Gpu gpu;
  private final PairScores pairs;
  private final int streams;
  private final int pitch;

  /** Queues the computation or upload of some rows of the matrix. */
  @FunctionalInterface
  private interface Rows {
    void make(int first, int count, Buffer block);
  }

  private MatrixPairs(Gpu gpu, PairScores pairs, int streams) {
    this.gpu = gpu;
    this.pairs = pairs;
    this.streams = streams;
    pitch = Sizes.roundUp(pairs.size(), KnnPrograms.MAX_TILE);
  }

  /** Returns pairs whose blocks are computed in tiles. */
  public static Pairs computed(Gpu gpu, DeviceRows points, int streams) {
    return new Pairs.OfPoints(gpu, points) {
      @Override
      void runPass(PairPassBuffers buffers) {
        MatrixPairs matrix = new MatrixPairs(gpu, this, streams);
        ScoreMatrix scores = new ScoreMatrix(gpu, points, Metric.L2);
        matrix.runPass(
            buffers,
            gpu.scratchBytes() / 2,
            (first, count, block) -> scores.fill(points, first, count, block, matrix.pitch));
      }
    };
  }

  /** Returns pairs whose blocks are copied to the device, one while another is tallied. */
  public static Pairs given(Gpu gpu, PairDistances distances, int streams) {
    return new Pairs(gpu) {
      @Override
      public int size() {
        return distances.size();
      }

      @Override
      public Metric metric() {
        return GIVEN;
      }

      @Override
      public float[] scores(int[] pairs) {
        return PairScores.lookUp(distances, pairs);
      }

      @Override
      void runPass(PairPassBuffers buffers) {
        MatrixPairs matrix = new MatrixPairs(gpu, this, streams);
        // Blocks pass through the Java heap, so they are kept smaller.
        matrix.runPass(
            buffers,
            gpu.scratchBytes() / 32,
            (first, count, block) -> {
              float[] rows = new float[count * matrix.pitch];
              PairScores.copyRows(distances, first, count, rows, matrix.pitch);
              gpu.upload(rows, 0, rows.length, block);
            });
      }
    };
  }

  private void runPass(PairPassBuffers buffers, long bytes, Rows rows) {
    int size = pairs.size();
    int tile = KnnPrograms.MAX_TILE;
    int fitting = Sizes.clamp(Math.min(bytes / Float.BYTES / streams, 1 << 30) / pitch, 1, size);
    int height =
        Math.min(
            fitting < tile ? fitting : fitting / tile * tile,
            Sizes.roundUp(Sizes.ceilDiv(size, streams), tile));
    boolean marked =
        buffers.step() == PairPass.Step.COUNT || buffers.step() == PairPass.Step.GAUSSIAN;
    BiConsumer<String, Runnable> phases = marked ? gpu::phase : (name, step) -> step.run();
    Program program = PeaksPrograms.fit(gpu, programs -> programs.matrix(buffers.step()));
    int unsquared = pairs.metric().equals(PairScores.GIVEN) ? 1 : 0;
    try (Buffers scratch = new Buffers(gpu)) {
      List<Buffer> blocks =
          Stream.generate(() -> scratch.bytes((long) height * pitch * Float.BYTES))
              .limit(streams)
              .toList();
      gpu.alternate(
          streams,
          Sizes.ceilDiv(size, height),
          turn -> {
            Buffer block = blocks.get(turn % streams);
            int first = turn * height;
            int count = Math.min(height, size - first);
            Interrupts.check();
            gpu.progress((double) first / size);
            phases.accept(PeaksPhases.DISTANCES, () -> rows.make(first, count, block));
            phases.accept(
                PeaksPhases.POTENTIALS,
                () ->
                    gpu.launch(
                        program,
                        "tally_matrix",
                        count,
                        buffers.arguments(unsquared, block, pitch, first, size)));
          });
    }
  }
}
