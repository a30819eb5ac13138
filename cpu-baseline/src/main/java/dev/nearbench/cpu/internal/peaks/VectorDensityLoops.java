package dev.nearbench.cpu.internal.peaks;

import dev.nearbench.cpu.internal.knn.VectorPowers;
import dev.nearbench.internal.peaks.PairPass;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link DensityLoops} on the Vector API. */
final class VectorDensityLoops extends DensityLoops {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** Returns the base type, so that callers load no class of the incubator module by accident. */
  static DensityLoops create() {
    return new VectorDensityLoops();
  }

  @Override
  int countBelow(float[] scores, int from, int end, int bound) {
    IntVector counts = FloatVector.zero(SPECIES).reinterpretAsInts();
    int at = from;
    for (; at <= end - LANES; at += LANES) {
      counts = counts.add(bits(scores, at).sub(bound).lanewise(VectorOperators.LSHR, 31));
    }
    return counts.reduceLanes(VectorOperators.ADD) + super.countBelow(scores, at, end, bound);
  }

  @Override
  int nextWithin(float[] scores, int from, int end, int low, int high) {
    int at = from;
    // Adding the sign bit makes the signed comparison an unsigned one.
    int beyond = high - low + 1 + Integer.MIN_VALUE;
    while (at <= end - LANES
        && !bits(scores, at).add(Integer.MIN_VALUE - low).lt(beyond).anyTrue()) {
      at += LANES;
    }
    return super.nextWithin(scores, at, end, low, high);
  }

  @Override
  void gaussians(float[] scores, int from, int end, PairPass pass, boolean given) {
    float limit = Float.intBitsToFloat(pass.limit());
    for (int at = from; at < end; at += LANES) {
      FloatVector score = FloatVector.fromArray(SPECIES, scores, at);
      FloatVector scaled = score.mul(pass.scale());
      FloatVector exponent =
          scaled.mul(given ? scaled : FloatVector.broadcast(SPECIES, pass.scale()));
      exponent
          .neg()
          .blend(VectorPowers.MIN_EXPONENT, score.compare(VectorOperators.GT, limit))
          .intoArray(scores, at);
    }
    VectorPowers.exp2(scores, from, end);
  }

  @Override
  void add(float[] terms, int to, int from, int count) {
    int done = 0;
    for (; done <= count - LANES; done += LANES) {
      FloatVector.fromArray(SPECIES, terms, to + done)
          .add(FloatVector.fromArray(SPECIES, terms, from + done))
          .intoArray(terms, to + done);
    }
    super.add(terms, to + done, from + done, count - done);
  }

  private static IntVector bits(float[] scores, int at) {
    return FloatVector.fromArray(SPECIES, scores, at).reinterpretAsInts();
  }
}
