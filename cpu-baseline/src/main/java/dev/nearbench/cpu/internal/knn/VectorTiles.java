package dev.nearbench.cpu.internal.knn;

import dev.nearbench.Metric;
import dev.nearbench.internal.metric.Score;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tiles on the Vector API: four queries by two vectors of points, in eight registers.
 *
 * <p>Each metric has its loop written out. Vectors stay in registers only while the JIT sees every
 * operation as a constant; an operation passed as a parameter would box them.
 */
final class VectorTiles extends Tiles {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int WIDTH = 2 * LANES;

  /** Returns the base type, so that callers load no class of the incubator module by accident. */
  static Tiles create() {
    return new VectorTiles();
  }

  @Override
  public String description() {
    return SPECIES.vectorBitSize() + "-bit vectors";
  }

  @Override
  int width() {
    return WIDTH;
  }

  @Override
  void score(
      Metric metric,
      Panels queries,
      int query,
      Panels points,
      int point,
      float[] out,
      int at,
      int pitch) {
    int dim = points.dim;
    float[] q = queries.values;
    float[] x = points.values;
    Score formula = Score.of(metric);
    // Each loop returns how many points it has scored: the whole panel, or one vector of it.
    for (int half = 0; half < WIDTH; ) {
      int pointAt = point * dim + half;
      half +=
          switch (formula) {
            case L2 -> scoreL2(q, query * dim, x, pointAt, dim, out, at, pitch);
            case INNER_PRODUCT ->
                scoreInnerProduct(q, query * dim, x, pointAt, dim, out, at, pitch);
            case L1 -> scoreL1(q, query * dim, x, pointAt, dim, out, at + half, pitch);
            case LINF -> scoreLinf(q, query * dim, x, pointAt, dim, out, at + half, pitch);
            case LP -> {
              int scored = scoreLinf(q, query * dim, x, pointAt, dim, out, at + half, pitch);
              for (int row = 0; row < ROWS; row++) {
                VectorPowers.distances(
                    metric.p(),
                    q,
                    query * dim + row,
                    x,
                    pointAt,
                    dim,
                    out,
                    at + half + row * pitch);
              }
              yield scored;
            }
          };
    }
  }

  @Override
  boolean anyPasses(
      Panels queries, int query, float[] thresholds, Panels points, int point, float[] biases) {
    int dim = points.dim;
    float[] q = queries.values;
    float[] x = points.values;
    int queryAt = query * dim;
    int pointAt = point * dim;
    FloatVector left0 = load(biases, point);
    FloatVector left1 = left0;
    FloatVector left2 = left0;
    FloatVector left3 = left0;
    FloatVector right0 = load(biases, point + LANES);
    FloatVector right1 = right0;
    FloatVector right2 = right0;
    FloatVector right3 = right0;
    for (int axis = 0; axis < dim; axis++) {
      FloatVector left = load(x, pointAt + axis * WIDTH);
      FloatVector right = load(x, pointAt + axis * WIDTH + LANES);
      FloatVector coordinate = broadcast(q[queryAt + axis * ROWS]);
      left0 = left.fma(coordinate, left0);
      right0 = right.fma(coordinate, right0);
      coordinate = broadcast(q[queryAt + axis * ROWS + 1]);
      left1 = left.fma(coordinate, left1);
      right1 = right.fma(coordinate, right1);
      coordinate = broadcast(q[queryAt + axis * ROWS + 2]);
      left2 = left.fma(coordinate, left2);
      right2 = right.fma(coordinate, right2);
      coordinate = broadcast(q[queryAt + axis * ROWS + 3]);
      left3 = left.fma(coordinate, left3);
      right3 = right.fma(coordinate, right3);
    }
    return left0
        .lt(thresholds[query])
        .or(right0.lt(thresholds[query]))
        .or(left1.lt(thresholds[query + 1]))
        .or(right1.lt(thresholds[query + 1]))
        .or(left2.lt(thresholds[query + 2]))
        .or(right2.lt(thresholds[query + 2]))
        .or(left3.lt(thresholds[query + 3]))
        .or(right3.lt(thresholds[query + 3]))
        .anyTrue();
  }

  @Override
  public int nextBelow(float[] scores, int from, int end, float limit) {
    int at = from;
    while (at <= end - LANES && !load(scores, at).lt(limit).anyTrue()) {
      at += LANES;
    }
    return super.nextBelow(scores, at, end, limit);
  }

  private static int scoreL2(
      float[] q, int queryAt, float[] x, int pointAt, int dim, float[] out, int at, int pitch) {
    FloatVector left0 = FloatVector.zero(SPECIES);
    FloatVector left1 = left0;
    FloatVector left2 = left0;
    FloatVector left3 = left0;
    FloatVector right0 = left0;
    FloatVector right1 = left0;
    FloatVector right2 = left0;
    FloatVector right3 = left0;
    for (int axis = 0; axis < dim; axis++) {
      FloatVector left = load(x, pointAt + axis * WIDTH);
      FloatVector right = load(x, pointAt + axis * WIDTH + LANES);
      FloatVector coordinate = broadcast(q[queryAt + axis * ROWS]);
      left0 = addSquare(left.sub(coordinate), left0);
      right0 = addSquare(right.sub(coordinate), right0);
      coordinate = broadcast(q[queryAt + axis * ROWS + 1]);
      left1 = addSquare(left.sub(coordinate), left1);
      right1 = addSquare(right.sub(coordinate), right1);
      coordinate = broadcast(q[queryAt + axis * ROWS + 2]);
      left2 = addSquare(left.sub(coordinate), left2);
      right2 = addSquare(right.sub(coordinate), right2);
      coordinate = broadcast(q[queryAt + axis * ROWS + 3]);
      left3 = addSquare(left.sub(coordinate), left3);
      right3 = addSquare(right.sub(coordinate), right3);
    }
    left0.intoArray(out, at);
    right0.intoArray(out, at + LANES);
    left1.intoArray(out, at + pitch);
    right1.intoArray(out, at + pitch + LANES);
    left2.intoArray(out, at + 2 * pitch);
    right2.intoArray(out, at + 2 * pitch + LANES);
    left3.intoArray(out, at + 3 * pitch);
    right3.intoArray(out, at + 3 * pitch + LANES);
    return WIDTH;
  }

  private static int scoreInnerProduct(
      float[] q, int queryAt, float[] x, int pointAt, int dim, float[] out, int at, int pitch) {
    FloatVector left0 = FloatVector.zero(SPECIES);
    FloatVector left1 = left0;
    FloatVector left2 = left0;
    FloatVector left3 = left0;
    FloatVector right0 = left0;
    FloatVector right1 = left0;
    FloatVector right2 = left0;
    FloatVector right3 = left0;
    for (int axis = 0; axis < dim; axis++) {
      FloatVector left = load(x, pointAt + axis * WIDTH);
      FloatVector right = load(x, pointAt + axis * WIDTH + LANES);
      FloatVector coordinate = broadcast(q[queryAt + axis * ROWS]);
      left0 = left.fma(coordinate, left0);
      right0 = right.fma(coordinate, right0);
      coordinate = broadcast(q[queryAt + axis * ROWS + 1]);
      left1 = left.fma(coordinate, left1);
      right1 = right.fma(coordinate, right1);
      coordinate = broadcast(q[queryAt + axis * ROWS + 2]);
      left2 = left.fma(coordinate, left2);
      right2 = right.fma(coordinate, right2);
      coordinate = broadcast(q[queryAt + axis * ROWS + 3]);
      left3 = left.fma(coordinate, left3);
      right3 = right.fma(coordinate, right3);
    }
    broadcast(0).sub(left0).intoArray(out, at);
    broadcast(0).sub(right0).intoArray(out, at + LANES);
    broadcast(0).sub(left1).intoArray(out, at + pitch);
    broadcast(0).sub(right1).intoArray(out, at + pitch + LANES);
    broadcast(0).sub(left2).intoArray(out, at + 2 * pitch);
    broadcast(0).sub(right2).intoArray(out, at + 2 * pitch + LANES);
    broadcast(0).sub(left3).intoArray(out, at + 3 * pitch);
    broadcast(0).sub(right3).intoArray(out, at + 3 * pitch + LANES);
    return WIDTH;
  }

  // At three operations a pair, four accumulators fill the pipelines, so one vector is enough.
  private static int scoreL1(
      float[] q, int queryAt, float[] x, int pointAt, int dim, float[] out, int at, int pitch) {
    FloatVector sum0 = FloatVector.zero(SPECIES);
    FloatVector sum1 = sum0;
    FloatVector sum2 = sum0;
    FloatVector sum3 = sum0;
    for (int axis = 0; axis < dim; axis++) {
      FloatVector points = load(x, pointAt + axis * WIDTH);
      sum0 = sum0.add(gap(points, q[queryAt + axis * ROWS]));
      sum1 = sum1.add(gap(points, q[queryAt + axis * ROWS + 1]));
      sum2 = sum2.add(gap(points, q[queryAt + axis * ROWS + 2]));
      sum3 = sum3.add(gap(points, q[queryAt + axis * ROWS + 3]));
    }
    sum0.intoArray(out, at);
    sum1.intoArray(out, at + pitch);
    sum2.intoArray(out, at + 2 * pitch);
    sum3.intoArray(out, at + 3 * pitch);
    return LANES;
  }

  // Non-negative floats order as their bits do. An integer maximum is one instruction, where Java's
  // float maximum is several.
  private static int scoreLinf(
      float[] q, int queryAt, float[] x, int pointAt, int dim, float[] out, int at, int pitch) {
    IntVector max0 = FloatVector.zero(SPECIES).reinterpretAsInts();
    IntVector max1 = max0;
    IntVector max2 = max0;
    IntVector max3 = max0;
    for (int axis = 0; axis < dim; axis++) {
      FloatVector points = load(x, pointAt + axis * WIDTH);
      max0 = max0.max(gap(points, q[queryAt + axis * ROWS]).reinterpretAsInts());
      max1 = max1.max(gap(points, q[queryAt + axis * ROWS + 1]).reinterpretAsInts());
      max2 = max2.max(gap(points, q[queryAt + axis * ROWS + 2]).reinterpretAsInts());
      max3 = max3.max(gap(points, q[queryAt + axis * ROWS + 3]).reinterpretAsInts());
    }
    max0.reinterpretAsFloats().intoArray(out, at);
    max1.reinterpretAsFloats().intoArray(out, at + pitch);
    max2.reinterpretAsFloats().intoArray(out, at + 2 * pitch);
    max3.reinterpretAsFloats().intoArray(out, at + 3 * pitch);
    return LANES;
  }

  private static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }

  private static FloatVector broadcast(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }

  private static FloatVector gap(FloatVector points, float coordinate) {
    return points.sub(broadcast(coordinate)).abs();
  }

  private static FloatVector addSquare(FloatVector difference, FloatVector sum) {
    return difference.fma(difference, sum);
  }
}
