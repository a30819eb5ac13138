package dev.nearbench.spark.internal.blocks;

import dev.nearbench.spark.internal.blocks.Rows.Gather;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points whose rows have been checked, stored until they are divided into blocks. */
public final class Input implements AutoCloseable {
  /** A rounding error above this share of the data's extent draws a warning. */
  private static final double MAX_RELATIVE_ROUNDING = 1e-6;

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
  public Input(String name, BlockMetric metric, Partitioned<InputBatch> read) {
    this.name = name;
    this.metric = metric;
    batches = read.persist();
    summary =
        batches
            .flatMap(batch -> Stream.of(batch.summary))
            .fold(InputSummary.EMPTY, InputSummary::with);
    if (!summary.fault().isEmpty()) {
      batches.unpersist();
      throw new IllegalArgumentException(name + ": " + summary.fault());
    }
  }

  public BlockMetric metric() {
    return metric;
  }

  public long size() {
    return summary.size();
  }

  public int dim() {
    return summary.dim();
  }

  /** Returns a warning if float32 is too coarse for these coordinates. */
  public Optional<String> roundingWarning() {
    double extent = size() == 0 ? 0 : summary.box().side(summary.box().widestAxis());
    return size() > 1 && summary.rounding() > MAX_RELATIVE_ROUNDING * extent
        ? Optional.of(
            String.format(
                Locale.ROOT,
                "%s: float32 moves coordinates by up to %.3g, in an extent of %.3g; subtract an origin near the points",
                name,
                summary.rounding(),
                extent))
        : Optional.empty();
  }

  /**
   * Shuffles the points into persisted blocks of about equal size, cut by a k-d tree of a sample.
   *
   * @param resultBytes the size of each row's result, beyond what {@link Rows#bytes} allows for
   * @param minRows fewer rows are not worth a block of their own
   * @throws IllegalArgumentException if two rows have one id
   */
  public Blocks divide(BlockSizing sizing, long resultBytes, long minRows) {
    int dim = dim();
    int count = sizing.count(size(), Rows.bytes(dim) + resultBytes, minRows);
    Partitioned<Integer> numbers = batches.range(count);
    refuseRepeatedIds(numbers, count);
    double share = (double) Splitter.sampleSize(count, dim) / size();
    Splitter splitter =
        new Splitter(
            Rows.concat(
                batches.flatMap(batch -> Stream.of(batch.rows.sample(share))).collect(), dim),
            count);
    Partitioned<Block> blocks =
        numbers
            .receive(
                batches.flatMap(
                    batch ->
                        oneWayMessages(
                            batch.rows,
                            row -> splitter.blockOf(batch.rows, row),
                            batch.rows::pick)),
                (resources, number, inbox) ->
                    Stream.of(
                        new Block(
                            number,
                            Rows.concat(inbox.map(BlockMessage::payload).toList(), dim)
                                .sortedById())))
            .persist();
    List<Box> boxes = blocks.flatMap(block -> Stream.of(Box.around(block.rows()))).collect();
    return new Blocks(blocks, new BlockTree(metric, boxes), size(), dim);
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
