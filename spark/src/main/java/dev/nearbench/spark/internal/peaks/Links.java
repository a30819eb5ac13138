package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For some points, the nearest denser point that each has met.
 *
 * @param scores what the nearest is chosen by, as on one machine: the score in float64, and the
 *     square of delta in float32, where equal roots tie. It is infinite if there is none
 * @param delta the distance to it
 * @param rho its density
 * @param ids its id
 * @param addresses its {@link RowAddress}
 */
record Links(double[] scores, float[] delta, float[] rho, long[] ids, long[] addresses)
    implements Serializable {
  /** Finds the links that lead from some points into one block. */
  static Links into(
      DensityBlock host, BlockPasses passes, DensityBlock visitors, BlockMetric metric) {
    int size = visitors.block().size();
    LongPages keys =
        LongPages.of(
            passes.links(
                visitors.rows().points(),
                IntStream.range(0, size).map(row -> host.denserThan(visitors, row)).toArray()));
    int[] rows = ScoredId.ids(keys);
    float[] delta = ScoredId.distances(keys, PairScores.GIVEN);
    double[] scores = new double[size];
    DoubleUnaryOperator distances = metric.distances();
    for (int row = 0; row < size; row++) {
      if (metric.float64() && keys.get(row) != ScoredId.FAR) {
        // The key has lost digits of the score, and on the Earth it holds a chord.
        scores[row] = metric.squaredDistance(visitors.rows(), row, host.rows(), rows[row]);
        delta[row] = (float) Math.min(Float.MAX_VALUE, distances.applyAsDouble(scores[row]));
      } else {
        scores[row] = (double) delta[row] * delta[row];
      }
    }
    return new Links(
        scores,
        delta,
        Gather.of(host.rho(), rows),
        Gather.of(host.rows().ids(), rows),
        Arrays.stream(rows).mapToLong(row -> RowAddress.of(host.block().number(), row)).toArray());
  }

  static Links none() {
    return new Links(new double[0], new float[0], new float[0], new long[0], new long[0]);
  }

  boolean has(int row) {
    return scores[row] < Double.POSITIVE_INFINITY;
  }

  /** Returns the better of these links and those that other blocks offer. */
  Links improvedBy(Stream<BlockMessage<Links>> offers) {
    Links best =
        new Links(scores.clone(), delta.clone(), rho.clone(), ids.clone(), addresses.clone());
    offers.forEach(
        offer -> {
          for (int i = 0; i < offer.rows().length; i++) {
            best.consider(offer.rows()[i], offer.payload(), i);
          }
        });
    return best;
  }

  private void consider(int row, Links offer, int at) {
    if (offer.scores[at] == scores[row]
        ? DensityBlock.precedes(offer.rho[at], offer.ids[at], rho[row], ids[row])
        : offer.scores[at] < scores[row]) {
      scores[row] = offer.scores[at];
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
