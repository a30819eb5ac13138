package dev.nearbench.internal.kmeans;

import dev.nearbench.Neighbors;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.float64.Rounding;
import dev.nearbench.internal.rows.RowSource;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Lloyd's iterations in float64, which go on from where those in float32 stopped. They are slower,
 * since the means are taken on the host, but they separate what float32 cannot.
 */
final class Float64Lloyd {
  private final Workers workers;
  private final double[] rows;

  /** A prepared row may have more values after its {@code dim} coordinates. */
  private final int width;

  private final int dim;
  private final boolean onSphere;
  private final double[] centres;

  /** Starts from some centres, which it then moves in place. They and the rows are prepared. */
  Float64Lloyd(Workers workers, RowSource rows, int dim, boolean onSphere, double[] centres) {
    this.workers = workers;
    this.rows = rows.doubles();
    this.onSphere = onSphere;
    this.centres = centres;
    this.dim = dim;
    width = rows.dim();
  }

  /**
   * Moves each centre to the mean of its points, and that of an empty cluster to the farthest point
   * of another.
   *
   * @return whether any centre was moved in the second way
   */
  boolean move(Neighbors assignment) {
    int clusters = centres.length / dim;
    int[] labels = assignment.ids();
    int[] sizes = new int[clusters];
    int[] farthest = new int[clusters];
    for (int id = 0; id < labels.length; id++) {
      if (sizes[labels[id]]++ == 0
          || assignment.preciseDistance(id, 0)
              > assignment.preciseDistance(farthest[labels[id]], 0)) {
        farthest[labels[id]] = id;
      }
    }
    double[] sums = new double[centres.length];
    workers.forBlocks(
        clusters,
        Sizes.ceilDiv(clusters, workers.threads()),
        (first, end) -> {
          for (int id = 0; id < labels.length; id++) {
            for (int axis = 0; axis < dim && labels[id] >= first && labels[id] < end; axis++) {
              sums[labels[id] * dim + axis] +=
                  rows[id * width + axis] - centres[labels[id] * dim + axis];
            }
          }
        });
    IntStream.range(0, clusters)
        .filter(cluster -> sizes[cluster] > 0)
        .forEach(cluster -> moveToMean(cluster, sums, sizes[cluster]));

    int[] empty = IntStream.range(0, clusters).filter(cluster -> sizes[cluster] == 0).toArray();
    // A cluster of copies cannot be split.
    BitSet mixed = new BitSet();
    for (int id = 0; id < labels.length && empty.length > 0; id++) {
      int other = farthest[labels[id]];
      if (!Arrays.equals(
          rows, id * width, id * width + dim, rows, other * width, other * width + dim)) {
        mixed.set(labels[id]);
      }
    }
    int[] outliers =
        mixed.stream()
            .mapToObj(cluster -> farthest[cluster])
            .sorted(Comparator.comparingDouble(id -> -assignment.preciseDistance(id, 0)))
            .limit(empty.length)
            .mapToInt(Integer::intValue)
            .toArray();
    for (int i = 0; i < outliers.length; i++) {
      System.arraycopy(rows, outliers[i] * width, centres, empty[i] * dim, dim);
    }
    return outliers.length > 0;
  }

  /** A mean at the very middle of the sphere has no direction, so its centre stays. */
  private void moveToMean(int cluster, double[] sums, int size) {
    double[] mean = new double[dim];
    Arrays.setAll(mean, axis -> centres[cluster * dim + axis] + sums[cluster * dim + axis] / size);
    double length = onSphere ? Rounding.none(dim).norm(mean, 0) : 1;
    for (int axis = 0; axis < dim && length > 0; axis++) {
      centres[cluster * dim + axis] = mean[axis] / length;
    }
  }
}
