package dev.nearbench.internal.kmeans;

import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.Random;

/**
 * Chooses the centres that k-means starts from: by greedy k-means++ on a sample, which finds
 * clusters that lie apart, or for so many that this would outlast the iterations, at random.
 */
final class StartingCentres {
  private static final int MIN_SAMPLE = 4096;
  private static final int SAMPLE_PER_CLUSTER = 16;

  /** The coordinates that k-means++ may read: about half a second of one core. */
  private static final double MAX_WORK = 5e8;

  private final Workers workers;
  private final float[] sample;
  private final int dim;
  private final int size;

  private StartingCentres(Workers workers, RowSource rows) {
    this.workers = workers;
    sample = rows.array();
    dim = rows.dim();
    size = rows.count();
  }

  static float[] choose(Workers workers, RowSource rows, int clusters, long seed) {
    int size =
        (int) Math.min(rows.count(), Math.max(MIN_SAMPLE, (long) SAMPLE_PER_CLUSTER * clusters));
    int trials = 2 + (int) StrictMath.log(clusters);
    if ((double) size * clusters * trials * (rows.dim() + 2) > MAX_WORK) {
      return rows.select(Seeds.sample(seed, 0, rows.count(), clusters)).array();
    }
    RowSource sample = rows.select(Seeds.sample(seed, 0, rows.count(), size));
    return sample
        .select(
            new StartingCentres(workers, sample).greedy(clusters, trials, Seeds.random(seed, 1, 0)))
        .array();
  }

  /**
   * Draws some rows in proportion to their squared distance from the centres so far, and keeps the
   * best.
   */
  private int[] greedy(int clusters, int trials, Random random) {
    int[] chosen = new int[clusters];
    double[] nearest = new double[size];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    chosen[0] = random.nextInt(size);
    nearest = withCentre(nearest, chosen[0]);
    for (int cluster = 1; cluster < clusters; cluster++) {
      double[] before = nearest;
      double total = sum(before);
      double least = Double.POSITIVE_INFINITY;
      for (int trial = 0; trial < trials; trial++) {
        int row = rowAt(before, random.nextDouble() * total);
        double[] after = withCentre(before, row);
        double left = sum(after);
        if (left < least) {
          least = left;
          nearest = after;
          chosen[cluster] = row;
        }
      }
    }
    return chosen;
  }

  private double[] withCentre(double[] nearest, int centre) {
    double[] after = new double[size];
    workers.forRanges(
        size,
        dim,
        (first, end) -> {
          for (int row = first; row < end; row++) {
            double squared = 0;
            for (int axis = 0; axis < dim; axis++) {
              double gap = (double) sample[row * dim + axis] - sample[centre * dim + axis];
              squared += gap * gap;
            }
            after[row] = Math.min(nearest[row], squared);
          }
        });
    return after;
  }

  /** Returns the first row at which the running sum of the weights passes a value. */
  private static int rowAt(double[] weights, double value) {
    int row = 0;
    for (double sum = weights[0]; sum <= value && row + 1 < weights.length; sum += weights[row]) {
      row++;
    }
    return row;
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }
}
