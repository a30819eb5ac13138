package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.cpu.internal.knn.TileScorer;
import dev.nearbench.cpu.internal.peaks.PairPassTask.Accumulator;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The published method: each thread fills a block of whole rows of the distance matrix, and then
 * accumulates it. Every pass computes the blocks again.
 */
public final class MatrixPairs {
  /** The scores that a thread holds at once, unless four rows are more. */
  private static final int BLOCK_FLOATS = 1 << 19;

  @FunctionalInterface
  private interface BlockFiller {
    void fill(int first, int count, float[] block);
  }

  private MatrixPairs() {}

  /** Returns pairs whose blocks are computed in tiles. It keeps the array. */
  public static Pairs computed(Workers workers, float[] rows, int dim) {
    TileScorer scorer = new TileScorer(workers, rows, dim);
    return new PointPairs(workers, rows, dim) {
      @Override
      void runPass(PairPassTask task) {
        inBlocks(
            this,
            task,
            (first, count, block) -> scorer.fill(Metric.L2, points, first, count, block));
      }
    };
  }

  /** Returns pairs whose blocks are copied. */
  public static Pairs given(Workers workers, PairDistances distances) {
    return new Pairs(workers) {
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
      void runPass(PairPassTask task) {
        inBlocks(
            this,
            task,
            (first, count, block) ->
                PairScores.copyRows(distances, first, count, block, TileScorer.pitch(size())));
      }
    };
  }

  private static void inBlocks(Pairs pairs, PairPassTask task, BlockFiller filler) {
    Workers workers = pairs.workers;
    int size = pairs.size();
    int pitch = TileScorer.pitch(size);
    int[] ids = RowOrder.identity(workers, size);
    int height =
        Sizes.roundUp(
            Sizes.clamp(BLOCK_FLOATS / pitch, 1, Sizes.ceilDiv(size, workers.threads())), 4);
    int threads = Math.min(workers.threads(), Sizes.ceilDiv(size, height));
    float[][] blocks =
        Stream.generate(() -> TileScorer.matrix(height, size))
            .limit(threads)
            .toArray(float[][]::new);
    BiConsumer<String, Runnable> phases =
        task instanceof PairPassTask.Densities ? workers::phase : (name, step) -> step.run();
    // The threads run in lockstep, so that the listener can time each phase.
    for (int done = 0; done < size; done += threads * height) {
      Interrupts.check();
      workers.progress((double) done / size);
      int top = done;
      int count = Math.min(threads * height, size - top);
      phases.accept(
          PeaksPhases.DISTANCES,
          () ->
              workers.forBlocks(
                  count,
                  height,
                  (first, end) -> filler.fill(top + first, end - first, blocks[first / height])));
      phases.accept(
          PeaksPhases.POTENTIALS,
          () ->
              workers.forBlocks(
                  count,
                  height,
                  (first, end) -> {
                    for (int row = 0; row < end - first; row++) {
                      Accumulator accumulator = task.accumulator(top + first + row);
                      accumulator.add(
                          blocks[first / height], row * pitch, row * pitch + size, ids, 0);
                      accumulator.end();
                    }
                  }));
    }
  }
}
