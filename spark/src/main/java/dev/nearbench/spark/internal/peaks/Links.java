package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For some points, the nearest denser point that each has met.
 *
 * @param delta the distance to it, which is infinite if there is none
 * @param rho its density
 * @param ids its id
 * @param addresses its {@link RowAddress}
 */
record Links(float[] delta, float[] rho, long[] ids, long[] addresses) implements Serializable {
  /** Finds the links that lead from some points into one block. */
  static Links into(DensityBlock host, BlockPasses passes, DensityBlock visitors) {
    int size = visitors.block().size();
    LongPages keys =
        LongPages.of(
            passes.links(
                visitors.rows().points(),
                IntStream.range(0, size).map(row -> host.denserThan(visitors, row)).toArray()));
    int[] rows = ScoredId.ids(keys);
    return new Links(
        ScoredId.distances(keys, PairScores.GIVEN),
        Gather.of(host.rho(), rows),
        Gather.of(host.rows().ids(), rows),
        Arrays.stream(rows).mapToLong(row -> RowAddress.of(host.block().number(), row)).toArray());
  }

  static Links none() {
    return new Links(new float[0], new float[0], new long[0], new long[0]);
  }

  boolean has(int row) {
    return delta[row] < Float.POSITIVE_INFINITY;
  }

  /** Returns the better of these links and those that other blocks offer. */
  Links improvedBy(Stream<BlockMessage<Links>> offers) {
    Links best = new Links(delta.clone(), rho.clone(), ids.clone(), addresses.clone());
    offers.forEach(
        offer -> {
          for (int i = 0; i < offer.rows().length; i++) {
            best.consider(offer.rows()[i], offer.payload(), i);
          }
        });
    return best;
  }

  private void consider(int row, Links offer, int at) {
    if (offer.delta[at] == delta[row]
        ? DensityBlock.precedes(offer.rho[at], offer.ids[at], rho[row], ids[row])
        : offer.delta[at] < delta[row]) {
      delta[row] = offer.delta[at];
      rho[row] = offer.rho[at];
      ids[row] = offer.ids[at];
      addresses[row] = offer.addresses[at];
    }
  }

  /** Packs a block's number (high 32 bits) and a row (low 32 bits) into a non-negative long. */
  static final class RowAddress {
    private RowAddress() {}

    static long of(int block, int row) {
      return (long) block << 32 | row;
    }

    static int block(long resources) {
      return (int) (resources >>> 32);
    }

    static int row(long resources) {
      return (int) resources;
    }
  }
}
