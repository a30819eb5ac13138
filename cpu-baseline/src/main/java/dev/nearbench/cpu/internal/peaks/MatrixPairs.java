package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.Metric;
import dev.nearbench.PairDistances;
import dev.nearbench.cpu.internal.knn.Scorer;
import dev.nearbench.cpu.internal.runtime.Workers;
import dev.nearbench.cpu.internal.spatial.RowOrder;
import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.internal.peaks.PeaksPhases;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The published way: blocks of whole rows of the distance matrix, one for each thread at a time.
 * Each sweep makes the blocks again.
 */
public final class MatrixPairs {
  /** The scores that a thread holds at once, unless four rows are more. */
  private static final int BLOCK_FLOATS = 1 << 19;

  @FunctionalInterface
  private interface Rows {
    void make(int first, int count, float[] block);
  }

  private MatrixPairs() {}

  /** Returns pairs whose blocks are computed in tiles. It keeps the array. */
  public static Pairs computed(Workers workers, float[] rows, int dim) {
    Scorer scorer = new Scorer(workers, rows, dim);
    return new PointPairs(workers, rows, dim) {
      @Override
      void sweep(Task task) {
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
      void sweep(Task task) {
        inBlocks(
            this,
            task,
            (first, count, block) ->
                PairScores.copyRows(distances, first, count, block, Scorer.pitch(size())));
      }
    };
  }

  private static void inBlocks(Pairs pairs, Task task, Rows rows) {
    Workers workers = pairs.workers;
    int size = pairs.size();
    int pitch = Scorer.pitch(size);
    int[] ids = RowOrder.identity(workers, size);
    int height =
        Sizes.roundUp(
            Sizes.clamp(BLOCK_FLOATS / pitch, 1, Sizes.ceilDiv(size, workers.threads())), 4);
    int threads = Math.min(workers.threads(), Sizes.ceilDiv(size, height));
    float[][] blocks =
        Stream.generate(() -> Scorer.matrix(height, size)).limit(threads).toArray(float[][]::new);
    BiConsumer<String, Runnable> phases =
        task instanceof Task.Densities ? workers::phase : (name, step) -> step.run();
    // The threads keep in step, so that each phase can be marked.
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
                  (first, end) -> rows.make(top + first, end - first, blocks[first / height])));
      phases.accept(
          PeaksPhases.POTENTIALS,
          () ->
              workers.forBlocks(
                  count,
                  height,
                  (first, end) -> {
                    for (int row = 0; row < end - first; row++) {
                      Tally tally = task.tally(top + first + row);
                      tally.add(blocks[first / height], row * pitch, row * pitch + size, ids, 0);
                      tally.end();
                    }
                  }));
    }
  }
}
