package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.internal.metric.Score;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link LeafScorer} on the Vector API. */
final class VectorLeafScorer extends LeafScorer {
  private static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > GROUP
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);

  /** Rank sort is quadratic but never branches, and is the quicker up to this many keys. */
  private static final int MAX_RANK_SORT = 24 * LONGS.length();

  /** Each lane's bit. Java 17 has no quick way from a mask to bits, so these are blended. */
  private static final float[] LANE_BITS = new float[GROUP];

  static {
    for (int lane = 0; lane < GROUP; lane++) {
      LANE_BITS[lane] = Float.intBitsToFloat(1 << lane);
    }
  }

  /** Returns the base type, so that callers load no class of the incubator module by accident. */
  static LeafScorer create() {
    return new VectorLeafScorer();
  }

  @Override
  int within(QueryBox query, ColumnarRows rows, int first, float maxScore) {
    Score formula = query.formula;
    boolean hasVectorForm =
        switch (formula) {
          case L2, L1, LINF -> true;
          case LP, INNER_PRODUCT -> false;
        };
    if (!hasVectorForm) {
      return super.within(query, rows, first, maxScore);
    }
    int mask = 0;
    for (int lane = 0; lane < GROUP; lane += FLOATS.length()) {
      FloatVector score = FloatVector.zero(FLOATS);
      for (int axis = 0; axis < rows.dim; axis++) {
        FloatVector before =
            load(rows.columns[axis], first + lane).sub(broadcast(query.high[axis]));
        FloatVector after = broadcast(query.low[axis]).sub(load(rows.upper(axis), first + lane));
        FloatVector gap = maxByBits(maxByBits(before, after), FloatVector.zero(FLOATS));
        score =
            formula == Score.L2
                ? gap.fma(gap, score)
                : formula == Score.L1 ? score.add(gap) : maxByBits(score, gap);
      }
      score.intoArray(query.scores, lane);
      mask |=
          FloatVector.zero(FLOATS)
              .blend(load(LANE_BITS, lane), score.compare(VectorOperators.LE, broadcast(maxScore)))
              .reinterpretAsInts()
              .reduceLanes(VectorOperators.OR);
    }
    return mask;
  }

  @Override
  void squaredDistances(float[] point, ColumnarRows rows, int first, int end, float[] out, int at) {
    for (int axis = 0; axis < rows.dim; axis++) {
      float[] column = rows.columns[axis];
      FloatVector coordinate = broadcast(point[axis]);
      for (int i = 0; i < end - first; i += FLOATS.length()) {
        FloatVector gap = load(column, first + i).sub(coordinate);
        if (axis == 0) {
          gap.mul(gap).intoArray(out, at + i);
        } else {
          gap.fma(gap, load(out, at + i)).intoArray(out, at + i);
        }
      }
    }
  }

  @Override
  void sort(long[] keys, int count, long[] scratch) {
    if (count > MAX_RANK_SORT) {
      super.sort(keys, count, scratch);
      return;
    }
    for (int first = 0; first < count; first += 2 * LONGS.length()) {
      LongVector left = LongVector.fromArray(LONGS, keys, first);
      LongVector right = LongVector.fromArray(LONGS, keys, first + LONGS.length());
      LongVector leftRanks = LongVector.zero(LONGS);
      LongVector rightRanks = leftRanks;
      for (int other = 0; other < count; other++) {
        LongVector key = LongVector.broadcast(LONGS, keys[other]);
        leftRanks = leftRanks.add(key.sub(left).lanewise(VectorOperators.LSHR, 63));
        rightRanks = rightRanks.add(key.sub(right).lanewise(VectorOperators.LSHR, 63));
      }
      leftRanks.intoArray(scratch, first);
      rightRanks.intoArray(scratch, first + LONGS.length());
    }
    int sorted = count + GROUP;
    for (int at = 0; at < count; at++) {
      scratch[sorted + (int) scratch[at]] = keys[at];
    }
    System.arraycopy(scratch, sorted, keys, 0, count);
  }

  /**
   * Returns the maximum by comparing bits, far cheaper than Java's max. It is exact unless both are
   * negative, when it is still negative.
   */
  private static FloatVector maxByBits(FloatVector one, FloatVector other) {
    return one.reinterpretAsInts().max(other.reinterpretAsInts()).reinterpretAsFloats();
  }

  private static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(FLOATS, values, at);
  }

  private static FloatVector broadcast(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }
}
