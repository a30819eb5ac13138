package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Density;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A block with each row's rho, sorted densest first. So the rows that are denser than any given
 * point form a prefix.
 */
record DensityBlock(Block block, float[] rho) implements Serializable {
  /** Partial densities are summed as multiples of this, so that their order cannot matter. */
  private static final double UNIT = 0x1p-32;

  /** Sends each point to every block within the kernel's reach, and sums the partial densities. */
  static Partitioned<DensityBlock> of(
      Blocks blocks, DistributedPasses passes, Density.Kernel kernel, float cutoff) {
    PairPass pass =
        passes.units().density(kernel, cutoff, (int) Math.min(blocks.size(), Integer.MAX_VALUE));
    Partitioned<BlockMessage<double[]>> shares =
        passes.run(
            blocks.partitions(),
            pass,
            (block, rows) -> block.rows().coordinates().pick(rows),
            (host, block, visitors) ->
                visitors.map(
                    message -> message.reply(host.densities(pass, message.payload().points()))));
    return blocks
        .partitions()
        .receive(shares, (resources, block, inbox) -> Stream.of(summed(block, inbox)));
  }

  private static DensityBlock summed(Block block, Stream<BlockMessage<double[]>> shares) {
    long[] sums = new long[block.size()];
    shares.forEach(
        share -> {
          for (int i = 0; i < share.rows().length; i++) {
            sums[share.rows()[i]] += Math.round(share.payload()[i] / UNIT);
          }
        });
    float[] rho = new float[sums.length];
    for (int row = 0; row < rho.length; row++) {
      // Subtract the point's contribution to its own density.
      rho[row] = (float) Math.max(0, sums[row] * UNIT - 1);
    }
    int[] order =
        IntStream.range(0, rho.length)
            .mapToLong(row -> (long) ~Float.floatToRawIntBits(rho[row]) << 32 | row)
            .sorted()
            .mapToInt(ScoredId::id)
            .toArray();
    return new DensityBlock(block, rho).pick(order);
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

  DensityBlock pick(int... rows) {
    return new DensityBlock(new Block(block.number(), rows().pick(rows)), Gather.of(rho, rows));
  }

  /** Returns how many of these rows are denser than a row of any block. */
  int denserThan(DensityBlock other, int row) {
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
