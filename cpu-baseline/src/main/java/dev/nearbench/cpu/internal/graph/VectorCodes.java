package dev.nearbench.cpu.internal.graph;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The product of {@link Codes} on the Vector API. */
final class VectorCodes {
  private static final VectorSpecies<Short> SHORTS =
      ShortVector.SPECIES_PREFERRED.length() > Codes.LINE
          ? ShortVector.SPECIES_512
          : ShortVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = SHORTS.withLanes(int.class);

  private VectorCodes() {}

  static int product(short[] evens, short[] odds, short[] pairs, int at) {
    IntVector sums = IntVector.zero(INTS);
    for (int i = 0; i < evens.length; i += SHORTS.length()) {
      ShortVector both = ShortVector.fromArray(SHORTS, pairs, at + i);
      // The sum of two products of codes fits a short.
      IntVector products =
          both.lanewise(VectorOperators.LSHL, 8)
              .lanewise(VectorOperators.ASHR, 8)
              .mul(ShortVector.fromArray(SHORTS, evens, i))
              .add(
                  both.lanewise(VectorOperators.ASHR, 8)
                      .mul(ShortVector.fromArray(SHORTS, odds, i)))
              .reinterpretAsInts();
      sums =
          sums.add(
              products
                  .lanewise(VectorOperators.LSHL, 16)
                  .lanewise(VectorOperators.ASHR, 16)
                  .add(products.lanewise(VectorOperators.ASHR, 16)));
    }
    return sums.reduceLanes(VectorOperators.ADD);
  }
}
