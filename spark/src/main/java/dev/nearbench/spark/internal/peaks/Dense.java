package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Density;
import dev.nearbench.Metric;
import dev.nearbench.Points;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Picks;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.blocks.Spread;
import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block in the order of falling density, with each row's rho. */
record Dense(Block block, float[] rho) implements Serializable {
  /** Blocks' shares of rho are added as multiples of this, so that their order cannot matter. */
  private static final double UNIT = 0x1p-32;

  static Spread<Dense> of(Blocks blocks, Density.Kernel kernel, float cutoff) {
    int dim = blocks.dim();
    PairPass pass =
        PairPass.density(
            kernel, cutoff, Metric.L2, (int) Math.min(blocks.size(), Integer.MAX_VALUE));
    Spread<Parcel<double[]>> shares =
        Visits.sweep(
            blocks.spread(),
            blocks.atlas(),
            pass,
            (block, rows) -> block.rows().coordinatesOf(rows),
            (sweeps, block, visitors) ->
                visitors.map(
                    parcel -> parcel.reply(sweeps.densities(pass, Points.of(parcel.load(), dim)))));
    return blocks.spread().receive(shares, (place, block, mail) -> Stream.of(summed(block, mail)));
  }

  private static Dense summed(Block block, Stream<Parcel<double[]>> shares) {
    long[] sums = new long[block.size()];
    shares.forEach(
        share -> {
          for (int i = 0; i < share.rows().length; i++) {
            sums[share.rows()[i]] += Math.round(share.load()[i] / UNIT);
          }
        });
    float[] rho = new float[sums.length];
    for (int row = 0; row < rho.length; row++) {
      // The point has met itself.
      rho[row] = (float) Math.max(0, sums[row] * UNIT - 1);
    }
    int[] order =
        IntStream.range(0, rho.length)
            .mapToLong(row -> (long) ~Float.floatToRawIntBits(rho[row]) << 32 | row)
            .sorted()
            .mapToInt(ScoredId::id)
            .toArray();
    return new Dense(block, rho).pick(order);
  }

  /** Returns whether one point is denser than another. */
  static boolean precedes(float rho, long id, float otherRho, long otherId) {
    return rho == otherRho ? id < otherId : rho > otherRho;
  }

  Rows rows() {
    return block.rows();
  }

  long id(int row) {
    return block.rows().ids()[row];
  }

  Dense pick(int... rows) {
    return new Dense(new Block(block.number(), rows().pick(rows)), Picks.of(rho, rows));
  }

  /** Returns how many of these rows are denser than a row of any block. */
  int denserThan(Dense other, int row) {
    int count = 0;
    for (int end = rho.length; count < end; ) {
      int middle = (count + end) >>> 1;
      if (precedes(rho[middle], id(middle), other.rho[row], other.id(row))) {
        count = middle + 1;
      } else {
        end = middle;
      }
    }
    return count;
  }
}
