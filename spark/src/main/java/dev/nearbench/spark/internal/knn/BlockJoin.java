package dev.nearbench.spark.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Variant;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.BlockMetric;
import dev.nearbench.spark.internal.blocks.BlockSizing;
import dev.nearbench.spark.internal.blocks.BlockTree;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.CoordinateArray;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Partitioned.TaskResources;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.knn.BlockNeighbours.CandidateLists;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The exact kNN join between blocks, in two rounds of requests and replies.
 *
 * <p>In round one, each query searches its home block: the data block that it lies in or near. The
 * k-th score found there is the query's <em>reach</em>, an upper bound on its true k-th score. It
 * is infinite if the block has too few points.
 *
 * <p>In round two, the query is sent to every other block whose bounding box is within its reach.
 * Each replies with its k nearest points, less those beyond the reach, and the replies are merged.
 *
 * <p>No query searches a block twice, and candidates are ordered by (score, id), so the result
 * depends on neither the division into blocks nor the order of the replies.
 */
public final class BlockJoin {
  /** What a neighbour takes up: a score and an id. */
  private static final long NEIGHBOUR_BYTES = Double.BYTES + Long.BYTES;

  /** A block with this many times k points mostly holds its queries' neighbours. */
  private static final long MIN_ROWS_PER_NEIGHBOUR = 4;

  private static final int MAX_TREE_DIM = 8;

  /** Queries sent to a data block, each with the greatest score that can still enter its top k. */
  private record QueryBatch(CoordinateArray coordinates, double[] reach) implements Serializable {}

  private BlockJoin() {}

  /** Divides the points into blocks now. The search runs when the result is used. */
  public static Partitioned<Neighbour> join(Input data, Input queries, int k, BlockSizing sizing) {
    check(data, k, false);
    if (queries.size() > 0 && queries.dim() != data.dim()) {
      throw new IllegalArgumentException(
          "the queries have " + queries.dim() + " coordinates, but the data has " + data.dim());
    }
    BlockMetric metric = data.metricWith(queries);
    Blocks dataBlocks = data.divide(metric, sizing, 0, MIN_ROWS_PER_NEIGHBOUR * k);
    Partitioned<Block> queryBlocks =
        queries.divide(metric, sizing, NEIGHBOUR_BYTES * k, 1).partitions();
    BlockTree tree = dataBlocks.tree();
    Partitioned<BlockMessage<QueryBatch>> toHomeBlocks =
        queryBlocks.flatMap(
            block ->
                requests(
                    block,
                    k,
                    Route.toTargets(block.size(), row -> tree.homeBlock(block.rows(), row)),
                    row -> Double.POSITIVE_INFINITY));
    Partitioned<BlockNeighbours> firstRound =
        queryBlocks.receive(
            searchBlocks(dataBlocks, toHomeBlocks, metric, k),
            (resources, block, answers) -> {
              int[] homes = new int[block.size()];
              Arrays.setAll(homes, row -> tree.homeBlock(block.rows(), row));
              return Stream.of(BlockNeighbours.empty(block, k, homes).merge(answers));
            });
    return secondRound(dataBlocks, firstRound.persist(), metric, k);
  }

  /**
   * Like {@link #join}, with each point as a query that does not find itself. Round one needs no
   * messages, since a point's own block is its home block.
   */
  public static Partitioned<Neighbour> selfJoin(Input data, int k, BlockSizing sizing) {
    check(data, k, true);
    BlockMetric metric = data.metric();
    Blocks blocks = data.divide(metric, sizing, NEIGHBOUR_BYTES * k, MIN_ROWS_PER_NEIGHBOUR * k);
    Partitioned<BlockNeighbours> firstRound =
        blocks
            .partitions()
            .flatMapOnBackend(
                (resources, block) -> Stream.of(joinWithinBlock(resources, block, metric, k)));
    return secondRound(blocks, firstRound.persist(), metric, k);
  }

  private static void check(Input data, int k, boolean self) {
    long maxK = data.size() - (self ? 1 : 0);
    if (data.size() == 0) {
      throw new IllegalArgumentException("data is empty; a join needs at least one point");
    } else if (k < 1 || k > maxK) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + data.size() + "; use 1 to " + (self ? "n - 1" : "n"));
    }
  }

  private static BlockNeighbours joinWithinBlock(
      TaskResources resources, Block block, BlockMetric metric, int k) {
    int[] homes = new int[block.size()];
    Arrays.fill(homes, block.number());
    BlockNeighbours nearest = BlockNeighbours.empty(block, k, homes);
    if (block.size() < 2) {
      return nearest;
    }
    Neighbors found =
        index(resources, block, metric)
            .search(block.rows().points(), Math.min(k, block.size() - 1) + 1);
    return nearest.merge(
        Stream.of(
            new BlockMessage<>(
                block.number(),
                block.number(),
                block.rows().all(),
                CandidateLists.of(found, block.rows(), row -> Double.POSITIVE_INFINITY, true))));
  }

  private static Partitioned<Neighbour> secondRound(
      Blocks dataBlocks, Partitioned<BlockNeighbours> firstRound, BlockMetric metric, int k) {
    BlockTree tree = dataBlocks.tree();
    Partitioned<BlockMessage<QueryBatch>> toOtherBlocks =
        firstRound.flatMap(
            nearest ->
                requests(
                    nearest.queries(),
                    k,
                    tree.routes(
                        nearest.queries().rows(),
                        nearest::reach,
                        (row, block) -> block != nearest.homes()[row]),
                    nearest::reach));
    return firstRound.receive(
        searchBlocks(dataBlocks, toOtherBlocks, metric, k),
        (resources, nearest, answers) -> nearest.copy().merge(answers).neighbours(metric));
  }

  private static Stream<BlockMessage<QueryBatch>> requests(
      Block block, int k, Stream<Route> routes, IntToDoubleFunction reach) {
    Function<int[], QueryBatch> pack =
        rows ->
            new QueryBatch(
                block.rows().coordinates().pick(rows),
                IntStream.of(rows).mapToDouble(reach).toArray());
    long rowBytes = block.rows().rowBytes() + NEIGHBOUR_BYTES * k;
    return routes.flatMap(route -> route.messages(block.number(), rowBytes, pack));
  }

  /** Indexes each data block, and replies to each request with the candidates within reach. */
  private static Partitioned<BlockMessage<CandidateLists>> searchBlocks(
      Blocks dataBlocks,
      Partitioned<BlockMessage<QueryBatch>> requests,
      BlockMetric metric,
      int k) {
    return dataBlocks
        .partitions()
        .receive(
            requests,
            (resources, block, received) -> {
              if (block.size() == 0) {
                return Stream.empty();
              }
              KnnIndex index = index(resources, block, metric);
              return received.map(
                  message -> {
                    QueryBatch batch = message.payload();
                    Neighbors found =
                        index.search(batch.coordinates().points(), Math.min(k, block.size()));
                    return message.reply(
                        CandidateLists.of(found, block.rows(), row -> batch.reach()[row], false));
                  });
            });
  }

  private static KnnIndex index(TaskResources resources, Block block, BlockMetric metric) {
    Points points = block.rows().points();
    return resources.untilTaskEnds(
        metric.score().isDistance() && metric.engineDim(points.dim()) <= MAX_TREE_DIM
            ? resources.backend().kdTree(points, metric.scoring(), Variant.TUNED)
            : resources.backend().bruteForce(points, metric.scoring()));
  }

  /** One row of a join's result. */
  public record Neighbour(long query, int rank, long id, double distance) implements Serializable {}
}
