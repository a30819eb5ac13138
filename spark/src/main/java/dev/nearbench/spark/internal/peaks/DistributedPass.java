package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockState;
import dev.nearbench.spark.internal.blocks.BlockTree;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.blocks.Rows;
import java.io.Serializable;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a {@link PairPass} over all pairs within its limit. Each point is sent as a visitor to every
 * block within that limit, its own included, and each block pairs its rows with its visitors.
 */
final class DistributedPass {

  /** Makes the payload of a message for some of a block's rows. */
  interface Packer<H, L> extends Serializable {
    L pack(H state, int[] rows);
  }

  /** Works on the visitors of one block. */
  interface Receiver<H, L, R> extends Serializable {
    Stream<R> receive(BlockPasses passes, H state, Stream<BlockMessage<L>> visitors);
  }

  private DistributedPass() {}

  static <H extends BlockState, L, R> Partitioned<R> run(
      Partitioned<H> states,
      BlockTree tree,
      PairPass pass,
      Packer<H, L> packer,
      Receiver<H, L, R> receiver) {
    float reach = Float.intBitsToFloat(pass.limit());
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
              openPasses(resources, block), state, Stream.concat(Stream.of(own), visitors));
        });
  }

  static <L> Stream<BlockMessage<L>> messages(Block from, Route route, Function<int[], L> pack) {
    return route.messages(from.number(), Rows.bytes(from.rows().dim()), pack);
  }

  static BlockPasses openPasses(TaskResources resources, Block block) {
    return resources.untilTaskEnds(
        StandardBackend.of(resources.backend()).blockPasses(block.rows().points()));
  }
}
