package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairPass;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockTree;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.peaks.BlockPeaks.GraphPoint;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block's part of the decision graph. */
record GraphBlock(DensityBlock dense, Links links) implements Serializable {
  /**
   * Completes the links that {@link #linkWithinBlocks} found. A point's local link bounds its
   * delta, so the point is sent only to blocks that lie within that distance and have a denser
   * point. Each replies with its nearest denser point, and the best reply wins.
   */
  static Partitioned<GraphBlock> of(Partitioned<GraphBlock> local, DistributedPasses passes) {
    BlockTree tree = passes.tree();
    List<DensityBlock> densestRows =
        local
            .flatMap(
                own ->
                    Stream.of(
                        own.dense.pick(IntStream.range(0, Math.min(1, own.size())).toArray())))
            .collect();
    Partitioned<BlockMessage<DensityBlock>> requests =
        local.flatMap(own -> own.requestsToOtherBlocks(tree, densestRows));
    Partitioned<BlockMessage<Links>> offers =
        local.receive(
            requests,
            (resources, host, visitors) -> {
              if (host.size() == 0) {
                return Stream.empty();
              }
              BlockPasses engine = passes.open(resources, host.dense.block());
              return visitors.map(
                  message ->
                      message.reply(
                          Links.into(host.dense, engine, message.payload(), tree.metric())));
            });
    return local.receive(
        offers,
        (resources, own, inbox) ->
            Stream.of(new GraphBlock(own.dense, own.links.improvedBy(inbox))));
  }

  /** Links each point to the nearest denser one of its own block. */
  static Partitioned<GraphBlock> linkWithinBlocks(
      Partitioned<DensityBlock> blocks, DistributedPasses passes) {
    return blocks.flatMapOnBackend(
        (resources, dense) ->
            Stream.of(
                new GraphBlock(
                    dense,
                    dense.block().size() == 0
                        ? Links.none()
                        : Links.into(
                            dense,
                            passes.open(resources, dense.block()),
                            dense,
                            passes.tree().metric()))));
  }

  int size() {
    return dense.block().size();
  }

  /** Returns the greatest delta of a point that has a denser one. */
  float maxDelta() {
    return (float)
        IntStream.range(0, size())
            .filter(links::has)
            .mapToDouble(row -> links.delta()[row])
            .max()
            .orElse(0);
  }

  /** Returns a row of the graph, in which the densest of all points takes the longest link. */
  GraphPoint point(int row, float maxDelta) {
    return links.has(row)
        ? new GraphPoint(dense.id(row), dense.rho()[row], links.delta()[row], links.ids()[row])
        : new GraphPoint(dense.id(row), dense.rho()[row], maxDelta, null);
  }

  Stream<GraphPoint> points(float maxDelta) {
    return IntStream.range(0, size()).mapToObj(row -> point(row, maxDelta));
  }

  private Stream<BlockMessage<DensityBlock>> requestsToOtherBlocks(
      BlockTree tree, List<DensityBlock> densestRows) {
    // Row 0 has no local link. Its bound is the score of the nearest denser row 0 of any block.
    double toDenserBlock =
        densestRows.stream()
            .filter(densest -> size() > 0 && densest.denserThan(dense, 0) > 0)
            .mapToDouble(
                densest -> tree.metric().squaredDistance(densest.rows(), 0, dense.rows(), 0))
            .min()
            .orElse(0);
    return tree.routes(
            dense.rows(),
            row -> PairPass.ROOT_TIES * (row == 0 ? toDenserBlock : links.scores()[row]),
            (row, to) ->
                to != dense.block().number() && densestRows.get(to).denserThan(dense, row) > 0)
        .flatMap(route -> DistributedPasses.messages(dense.block(), route, dense::pick));
  }
}
