package dev.nearbench.conformance.internal.support;

import dev.nearbench.Points;
import java.util.Locale;
import java.util.SplittableRandom;

/** Distributions for the cases, most of them built to defeat a filter that rounds. */
public enum Shape {
  UNIFORM,
  /** Norms that dwarf the distances. */
  LARGE_OFFSET,
  /** Clusters one after another, so that early rows say nothing of later ones. */
  CLUSTERS,
  /** Two clusters far tighter than half precision resolves. */
  TIGHT_CLUSTERS,
  /** A few rows, in the data and the queries, at up to 1e14 times the scale of the rest. */
  OUTLIERS,
  /** Rows whose scales span twelve powers of ten. */
  MIXED_ROW_SCALES,
  /** Axes whose scales span twelve powers of ten. */
  MIXED_AXIS_SCALES,
  /** Corners of a cube moved by a few last bits, so that distances differ only in theirs. */
  NEAR_TIES,
  /** Coordinates almost midway between half-precision values, rounded the same way on all axes. */
  WORST_ROUNDING,
  /** Two distinct points. */
  DUPLICATES,
  /** Each row nearer to the queries than the one before. */
  APPROACHING,
  /** Queries a million times farther out than the data. */
  FAR_QUERIES,
  /** Squares that are subnormal. */
  TINY,
  /** Squares close to overflow. */
  HUGE;

  /** A coordinate of a row. Rows from n on are the queries. */
  @FunctionalInterface
  public interface Rows {
    double at(int row, int axis);
  }

  public Rows rows(int n, int dim, SplittableRandom random) {
    double[] centres = random.doubles(20L * dim).toArray();
    return switch (this) {
      case UNIFORM -> (row, j) -> random.nextDouble();
      case LARGE_OFFSET -> (row, j) -> 1e4 * (1 + j % 7) + random.nextDouble();
      case CLUSTERS ->
          (row, j) ->
              centres[(row < n ? (int) (20L * row / n) : row % 20) * dim + j]
                  + 0.03 * random.nextDouble();
      case TIGHT_CLUSTERS -> (row, j) -> centres[row % 2 * dim + j] + 1e-5 * random.nextDouble();
      case OUTLIERS ->
          (row, j) -> random.nextDouble() * (row % 17 == 0 ? Math.pow(10, row % 15) : 1);
      case MIXED_ROW_SCALES -> (row, j) -> (random.nextDouble() - 0.5) * Math.pow(10, row % 13 - 6);
      case MIXED_AXIS_SCALES -> (row, j) -> random.nextDouble() * Math.pow(10, j % 13 - 6);
      case NEAR_TIES ->
          (row, j) ->
              (row < n || row % 2 == 0 ? random.nextInt(2) : 0.5) + 1 + random.nextInt(4) * 0x1p-22;
      case WORST_ROUNDING ->
          (row, j) ->
              (row % 3 - 1) * (1 + 0x1p-10 * (random.nextInt(3) + (row % 2 == 0 ? 0.499 : 0.501)));
      case DUPLICATES -> (row, j) -> centres[row % 2 * dim + j];
      case APPROACHING -> (row, j) -> Math.max(0, n - row) * 0.01 + 0.001 * random.nextDouble();
      case FAR_QUERIES -> (row, j) -> (random.nextDouble() - 0.5) * (row < n ? 1 : 1e6);
      case TINY -> (row, j) -> random.nextDouble() * 1e-21;
      case HUGE -> (row, j) -> (2 * random.nextDouble() - 1) * 6e18 / Math.sqrt(dim);
    };
  }

  /** Returns the tags of a case on data of this shape. */
  public Tag[] tags() {
    return switch (this) {
      case DUPLICATES -> new Tag[] {Tag.ZERO_DISTANCE, Tag.GROUP_SIZE};
      case CLUSTERS -> new Tag[] {Tag.SLICED_LAUNCH, Tag.GROUP_SIZE};
      default -> new Tag[0];
    };
  }

  public Points draw(int n, int dim, SplittableRandom random) {
    return tabulate(n, dim, rows(n, dim, random));
  }

  public static Points tabulate(int n, int dim, Rows rows) {
    float[] coordinates = new float[n * dim];
    for (int i = 0; i < coordinates.length; i++) {
      coordinates[i] = (float) rows.at(i / dim, i % dim);
    }
    return Points.of(coordinates, dim);
  }

  public static Points points(int dim, float... coordinates) {
    return Points.of(coordinates, dim);
  }

  /** Returns the points 0 to n - 1 in one dimension. */
  public static Points line(int n) {
    return tabulate(n, 1, (row, j) -> row);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
