package dev.nearbench.spark.internal.blocks;

import dev.nearbench.spark.internal.blocks.Rows.Gather;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points whose rows have been checked, stored until they are divided into blocks. */
public final class Input implements AutoCloseable {
  private final String name;
  private final BlockMetric metric;
  private final Partitioned<InputBatch> batches;
  private final InputSummary summary;

  /**
   * Reads every row.
   *
   * @param name what messages call the points
   * @throws IllegalArgumentException naming the id of a bad row
   */
  public Input(String name, BlockMetric metric, Precision precision, Partitioned<InputBatch> read) {
    this.name = name;
    batches = read.persist();
    summary =
        batches
            .flatMap(batch -> Stream.of(batch.summary))
            .fold(InputSummary.EMPTY, InputSummary::with);
    if (!summary.fault().isEmpty()) {
      batches.unpersist();
      throw new IllegalArgumentException(name + ": " + summary.fault());
    }
    boolean float64 =
        switch (precision) {
          case FLOAT32 -> false;
          case FLOAT64 -> true;
          case BY_VALUES -> !summary.hasOnlySmallIntegers();
        };
    this.metric = float64 ? metric.inFloat64() : metric;
  }

  /** Returns the metric, in the precision that these points need. */
  public BlockMetric metric() {
    return metric;
  }

  /**
   * Returns the metric for a join with other points, which is in float64 if either set needs it.
   */
  public BlockMetric metricWith(Input other) {
    return other.metric.float64() ? other.metric : metric;
  }

  public long size() {
    return summary.size();
  }

  public int dim() {
    return summary.dim();
  }

  /**
   * Shuffles the points into persisted blocks of about equal size, cut by a k-d tree of a sample.
   *
   * @param blockMetric prepares the rows: {@link #metric}, or {@link #metricWith} the other side of
   *     a join
   * @param resultBytes the size of each row's result, beyond what {@link Rows#bytes} allows for
   * @param minRows fewer rows are not worth a block of their own
   * @throws IllegalArgumentException if two rows have one id
   */
  public Blocks divide(
      BlockMetric blockMetric, BlockSizing sizing, long resultBytes, long minRows) {
    int dim = blockMetric.preparedDim(dim());
    long rowBytes = Rows.bytes(dim, blockMetric.float64() ? Double.BYTES : Float.BYTES);
    int count = sizing.count(size(), rowBytes + resultBytes, minRows);
    Partitioned<Integer> numbers = batches.range(count);
    refuseRepeatedIds(numbers, count);
    double share = (double) Splitter.sampleSize(count, dim) / size();
    Splitter splitter =
        new Splitter(
            Rows.concat(
                batches
                    .flatMap(batch -> Stream.of(blockMetric.prepare(batch.rows.sample(share))))
                    .collect(),
                dim),
            count);
    Partitioned<Block> blocks =
        numbers
            .receive(
                batches.flatMap(
                    batch -> {
                      Rows rows = blockMetric.prepare(batch.rows);
                      return oneWayMessages(rows, row -> splitter.blockOf(rows, row), rows::pick);
                    }),
                (resources, number, inbox) ->
                    Stream.of(
                        new Block(
                            number,
                            Rows.concat(inbox.map(BlockMessage::payload).toList(), dim)
                                .sortedById())))
            .persist();
    List<Box> boxes = blocks.flatMap(block -> Stream.of(Box.around(block.rows()))).collect();
    return new Blocks(blocks, new BlockTree(blockMetric, boxes), size(), dim);
  }

  @Override
  public void close() {
    batches.unpersist();
  }

  private void refuseRepeatedIds(Partitioned<Integer> numbers, int count) {
    Partitioned<BlockMessage<long[]>> ids =
        batches.flatMap(
            batch ->
                oneWayMessages(
                    batch.rows,
                    row -> (int) (Rows.unitHash(batch.rows.ids()[row]) * count),
                    rows -> Gather.of(batch.rows.ids(), rows)));
    List<Long> repeated =
        numbers
            .receive(
                ids,
                (resources, number, inbox) ->
                    repeats(
                            inbox
                                .flatMapToLong(message -> Arrays.stream(message.payload()))
                                .sorted()
                                .toArray())
                        .limit(1))
            .collect();
    if (!repeated.isEmpty()) {
      throw new IllegalArgumentException(
          name
              + ": more than one row has id "
              + Collections.min(repeated)
              + "; ids must be distinct");
    }
  }

  private static Stream<Long> repeats(long[] sorted) {
    return IntStream.range(1, sorted.length)
        .filter(i -> sorted[i] == sorted[i - 1])
        .mapToObj(i -> sorted[i]);
  }

  /** Sends each row to its target block, in messages that expect no reply. */
  private static <L> Stream<BlockMessage<L>> oneWayMessages(
      Rows rows, IntUnaryOperator target, Function<int[], L> pack) {
    return Route.toTargets(rows.size(), target)
        .map(
            route ->
                new BlockMessage<>(
                    Route.NOWHERE, route.to(), new int[0], pack.apply(route.rows())));
  }
}
