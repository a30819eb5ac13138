package dev.nearbench.spark.internal.peaks;

import dev.nearbench.Points;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.internal.refine.PassUnits;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockState;
import dev.nearbench.spark.internal.blocks.BlockTree;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import dev.nearbench.spark.internal.blocks.Route;
import java.io.Serializable;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a {@link PairPass} over all pairs within its limit. Each point is sent as a visitor to every
 * block within that limit, its own included, and each block pairs its rows with its visitors.
 *
 * @param units those of the passes' scores. Float32 points are not scaled
 */
record DistributedPasses(BlockTree tree, PassUnits units) implements Serializable {

  /** Makes the payload of a message for some of a block's rows. */
  interface Packer<H, L> extends Serializable {
    L pack(H state, int[] rows);
  }

  /** Works on the visitors of one block. */
  interface Receiver<H, L, R> extends Serializable {
    Stream<R> receive(BlockPasses passes, H state, Stream<BlockMessage<L>> visitors);
  }

  /** Chooses the units for a dc of about the given size, which only float64 points need. */
  static DistributedPasses of(BlockTree tree, DoubleSupplier roughCutoff) {
    return new DistributedPasses(
        tree,
        tree.metric().float64()
            ? PassUnits.of(tree.metric().original(), roughCutoff.getAsDouble())
            : new PassUnits(false, 1));
  }

  <H extends BlockState, L, R> Partitioned<R> run(
      Partitioned<H> states, PairPass pass, Packer<H, L> packer, Receiver<H, L, R> receiver) {
    // A float64 score just above the limit is rounded down to it.
    double reach = Math.nextUp(Float.intBitsToFloat(pass.limit())) / units.scale() / units.scale();
    Partitioned<BlockMessage<L>> outgoing =
        states.flatMap(
            state -> {
              Block block = state.block();
              return tree.routes(block.rows(), row -> reach, (row, to) -> to != block.number())
                  .flatMap(route -> messages(block, route, rows -> packer.pack(state, rows)));
            });
    return states.receive(
        outgoing,
        (resources, state, visitors) -> {
          Block block = state.block();
          if (block.size() == 0) {
            return Stream.empty();
          }
          int[] all = block.rows().all();
          BlockMessage<L> own =
              new BlockMessage<>(block.number(), block.number(), all, packer.pack(state, all));
          return receiver.receive(
              open(resources, block), state, Stream.concat(Stream.of(own), visitors));
        });
  }

  static <L> Stream<BlockMessage<L>> messages(Block from, Route route, Function<int[], L> pack) {
    return route.messages(from.number(), from.rows().rowBytes(), pack);
  }

  /** Places on the Earth are unit vectors already, so a block sees only their chords. */
  BlockPasses open(TaskResources resources, Block block) {
    StandardBackend backend = StandardBackend.of(resources.backend());
    Points points = block.rows().points();
    return resources.untilTaskEnds(
        tree.metric().float64()
            ? backend.blockPasses(points, new PassUnits(false, units.scale()))
            : backend.blockPasses(points));
  }
}
