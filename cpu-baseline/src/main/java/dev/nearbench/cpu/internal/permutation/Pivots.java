package dev.nearbench.cpu.internal.permutation;

import dev.nearbench.cpu.internal.knn.TileScorer;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.permutation.PrefixPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Chooses an index's pivots, and computes the prefixes of rows. An instance is not thread-safe. */
final class Pivots {
  /** The scores of one task, which stay in the second-level cache. */
  private static final int TASK_SCORES = 1 << 17;

  private static final int TASKS_PER_THREAD = 4;
  private static final int SAMPLE_PIECE = 512;

  private final Workers workers;
  private final PrefixPlan plan;
  private final TileScorer scorer;
  private final List<float[]> matrices = new ArrayList<>();

  /** Supplies rows that are checked and prepared for the metric. */
  @FunctionalInterface
  interface RowReader {
    float[] copy(int first, int count);
  }

  Pivots(Workers workers, PrefixPlan plan, TileScorer scorer) {
    this.workers = workers;
    this.plan = plan;
    this.scorer = scorer;
  }

  /** Returns the pivots' ids. {@code gather} returns the checked and prepared rows of some ids. */
  static int[] choose(Workers workers, PrefixPlan plan, int dim, Function<int[], float[]> gather) {
    return plan.choosePivots(ids -> farthestFirst(workers, plan, gather.apply(ids), dim));
  }

  private static int[] farthestFirst(Workers workers, PrefixPlan plan, float[] sample, int dim) {
    int count = sample.length / dim;
    List<TileScorer> pieces =
        IntStream.range(0, Sizes.ceilDiv(count, SAMPLE_PIECE))
            .mapToObj(
                i ->
                    new TileScorer(
                        sample,
                        dim,
                        IntStream.range(i * SAMPLE_PIECE, Math.min(count, (i + 1) * SAMPLE_PIECE))
                            .toArray()))
            .toList();
    float[] nearest = new float[count];
    Arrays.fill(nearest, Float.POSITIVE_INFINITY);
    int[] places = new int[plan.pivots()];
    for (int step = 1; step < places.length; step++) {
      int pivot = places[step - 1];
      nearest[pivot] = -1;
      workers.forSearchBlocks(
          count,
          SAMPLE_PIECE,
          (first, end) ->
              pieces
                  .get(first / SAMPLE_PIECE)
                  .scan(
                      plan.metric(),
                      sample,
                      pivot,
                      1,
                      (row, point, scores, from, to) -> {
                        for (int at = from, place = first + point; at < to; at++, place++) {
                          nearest[place] = Math.min(nearest[place], scores[at]);
                        }
                      }));
      for (int place = 1; place < count; place++) {
        places[step] = nearest[place] > nearest[places[step]] ? place : places[step];
      }
    }
    return places;
  }

  /**
   * Writes the prefix of each of some rows to {@code entries}, at its row times the prefix length.
   *
   * @param phases runs each named step, and may report it to the listener
   */
  void rank(
      RowReader rows, int first, int count, int[] entries, BiConsumer<String, Runnable> phases) {
    int tasks = TASKS_PER_THREAD * workers.threads();
    int maxHeight = Math.max(4, TASK_SCORES / Math.max(128, plan.pivots()));
    int height = Math.min(maxHeight, Sizes.roundUp(Sizes.ceilDiv(count, tasks), 4));
    while (matrices.size() < Math.min(tasks, Sizes.ceilDiv(count, height))) {
      matrices.add(TileScorer.matrix(maxHeight, plan.pivots()));
    }
    for (long done = 0; done < count; done += (long) tasks * height) {
      int top = (int) (first + done);
      int wave = (int) Math.min((long) tasks * height, count - done);
      phases.accept(
          PrefixPlan.DISTANCES,
          () ->
              workers.forSearchBlocks(
                  wave,
                  height,
                  (from, end) ->
                      scorer.fill(
                          plan.metric(),
                          rows.copy(top + from, end - from),
                          0,
                          end - from,
                          matrices.get(from / height))));
      phases.accept(
          PrefixPlan.SELECTION,
          () ->
              workers.forSearchBlocks(
                  wave,
                  height,
                  (from, end) ->
                      select(matrices.get(from / height), top + from, end - from, entries)));
    }
  }

  private void select(float[] matrix, int first, int count, int[] entries) {
    PrefixSelector selector = new PrefixSelector(plan);
    int pitch = TileScorer.pitch(plan.pivots());
    for (int row = 0; row < count; row++) {
      selector.select(matrix, row * pitch, entries, (first + row) * plan.prefix());
    }
  }
}
