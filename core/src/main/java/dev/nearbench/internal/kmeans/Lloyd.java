package dev.nearbench.internal.kmeans;

import dev.nearbench.internal.Interrupts;
import dev.nearbench.internal.Seeds;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Lloyd's iterations. Assignment is exact and every sum has a fixed order, so the centres are the
 * same on every backend. Sums are of residuals from the old centre, which keeps float32 precise
 * wherever the cluster lies.
 */
public final class Lloyd {
  /** The most rows that are summed in float32. The sums of such pieces are added in float64. */
  static final int MAX_PIECE = 1024;

  /** A centre that splits a cluster starts this share of the way from its centre to a member. */
  private static final float SPLIT_STEP = 1f / 64;

  /** Balancing splits the clusters of over this many times the mean size. */
  private static final double LARGE = 2;

  /** It does so with the centres of those under this share of it. */
  private static final double SMALL = 0.25;

  /** Balancing leaves this many iterations for the centres to settle. */
  private static final int SETTLING_ITERATIONS = 2;

  private final Workers workers;
  private final Partitioner rows;
  private final int dim;
  private final long seed;
  private final float[] centres;

  /** Each cluster's sum of squared distances. */
  private final double[] errors;

  private int iterations;
  private boolean converged;

  /** Starts from some centres, which it then moves in place. */
  public Lloyd(Workers workers, Partitioner rows, float[] centres, long seed) {
    this.workers = workers;
    this.rows = rows;
    this.centres = centres;
    this.seed = seed;
    dim = rows.rows().dim();
    errors = new double[centres.length / dim];
  }

  /**
   * Iterates until no row changes its cluster, or up to a limit.
   *
   * @param balances whether the centres of small clusters, and not only of empty ones, move to
   *     split large ones
   * @param constraint changes the centres after each move
   */
  public void run(int limit, boolean balances, Consumer<float[]> constraint) {
    boolean reseeded = false;
    for (; iterations < limit; iterations++) {
      Interrupts.check();
      Partitioner.Partition partition = rows.assign(centres);
      converged = !partition.changed() && !reseeded;
      if (converged) {
        return;
      }
      moveToMeans(partition);
      reseeded = reseed(partition, balances && iterations + SETTLING_ITERATIONS < limit);
      constraint.accept(centres);
    }
  }

  public int iterations() {
    return iterations;
  }

  public boolean converged() {
    return converged;
  }

  private void moveToMeans(Partitioner.Partition partition) {
    int[] firstPieces = new int[errors.length + 1];
    IntStream.Builder bounds = IntStream.builder();
    for (int cluster = 0; cluster < errors.length; cluster++) {
      int pieces = Sizes.ceilDiv(partition.size(cluster), MAX_PIECE);
      firstPieces[cluster + 1] = firstPieces[cluster] + pieces;
      for (int piece = 0; piece < pieces; piece++) {
        bounds.add(partition.starts()[cluster] + piece * MAX_PIECE);
      }
    }
    float[] sums = rows.sums(bounds.add(rows.rows().count()).build().toArray(), centres);
    workers.forRanges(
        errors.length,
        dim,
        (first, end) -> {
          double[] total = new double[dim + 1];
          for (int cluster = first; cluster < end; cluster++) {
            Arrays.fill(total, 0);
            for (int piece = firstPieces[cluster]; piece < firstPieces[cluster + 1]; piece++) {
              for (int axis = 0; axis <= dim; axis++) {
                total[axis] += sums[piece * (dim + 1) + axis];
              }
            }
            errors[cluster] = total[dim];
            double size = Math.max(1, partition.size(cluster));
            for (int axis = 0; axis < dim; axis++) {
              centres[cluster * dim + axis] =
                  (float) (centres[cluster * dim + axis] + total[axis] / size);
            }
          }
        });
  }

  /**
   * Moves spare centres beside those of the heaviest clusters, so that each halves one. A cluster's
   * weight is its size, but less if it is far tighter than the rest, since copies cannot be split.
   *
   * @return whether any centre was moved
   */
  private boolean reseed(Partitioner.Partition partition, boolean balances) {
    double meanSize = (double) rows.rows().count() / errors.length;
    int[] spare =
        IntStream.range(0, errors.length)
            .filter(
                cluster -> partition.size(cluster) < (balances ? Math.max(1, SMALL * meanSize) : 1))
            .boxed()
            .sorted(Comparator.comparingInt(partition::size))
            .mapToInt(Integer::intValue)
            .toArray();
    if (spare.length == 0) {
      return false;
    }
    double meanError = DoubleStream.of(errors).sum() / rows.rows().count();
    double[] weights = new double[errors.length];
    Arrays.setAll(
        weights, cluster -> Math.min(partition.size(cluster), 4 * errors[cluster] / meanError));
    PriorityQueue<Integer> heaviest =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(cluster -> -weights[cluster])
                .thenComparing(Comparator.naturalOrder()));
    IntStream.range(0, errors.length)
        .filter(cluster -> errors[cluster] > 0 && partition.size(cluster) > 1)
        .forEach(heaviest::add);
    int[] split = new int[spare.length];
    int count = 0;
    while (count < spare.length
        && !heaviest.isEmpty()
        && (partition.size(spare[count]) == 0 || weights[heaviest.element()] > LARGE * meanSize)) {
      int cluster = heaviest.remove();
      split[count++] = cluster;
      weights[cluster] /= 2;
      heaviest.add(cluster);
    }
    placeBeside(partition, Arrays.copyOf(split, count), spare);
    return count > 0;
  }

  private void placeBeside(Partitioner.Partition partition, int[] split, int[] spare) {
    int[] positions = new int[split.length];
    Arrays.setAll(
        positions,
        i ->
            partition.starts()[split[i]]
                + Math.floorMod(Seeds.bits(seed, -1 - iterations, i), partition.size(split[i])));
    float[] members =
        split.length == 0 ? new float[0] : rows.rows().select(rows.idsAt(positions)).array();
    for (int i = 0; i < split.length; i++) {
      for (int axis = 0; axis < dim; axis++) {
        float centre = centres[split[i] * dim + axis];
        centres[spare[i] * dim + axis] = centre + SPLIT_STEP * (members[i * dim + axis] - centre);
      }
    }
  }
}
