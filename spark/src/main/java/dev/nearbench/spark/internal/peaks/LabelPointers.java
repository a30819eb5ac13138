package dev.nearbench.spark.internal.peaks;

import dev.nearbench.spark.internal.blocks.BlockMessage;
import dev.nearbench.spark.internal.blocks.Partitioned;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.blocks.Rows.Gather;
import dev.nearbench.spark.internal.peaks.Links.RowAddress;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Propagates the centres' labels down the links, by pointer jumping. Each row of a block holds
 * either its label, or a pointer to a denser point that will get the same label.
 *
 * @param number the block's number
 * @param targets for each row, {@code ~label}, which is negative, or else a {@link RowAddress}
 */
record LabelPointers(int number, long[] targets) implements Serializable {
  /**
   * Resolves every pointer to a label, and returns the persisted result. Each round replaces a
   * pointer with its target's, which halves the block crossings left on the way to the centre.
   */
  static Partitioned<LabelPointers> follow(Partitioned<GraphBlock> graph, long[] centres) {
    Partitioned<LabelPointers> pointers =
        graph.flatMap(block -> Stream.of(within(block, centres))).persist();
    for (boolean unresolved = anyUnresolved(pointers); unresolved; ) {
      Partitioned<BlockMessage<long[]>> answers =
          pointers.receive(
              pointers.flatMap(LabelPointers::requests),
              (resources, own, inbox) ->
                  inbox.map(request -> request.reply(Gather.of(own.targets, request.rows()))));
      Partitioned<LabelPointers> next =
          pointers
              .receive(answers, (resources, own, inbox) -> Stream.of(own.jumped(inbox)))
              .persist();
      unresolved = anyUnresolved(next);
      pointers.unpersist();
      pointers = next;
    }
    return pointers;
  }

  int[] labels() {
    return Arrays.stream(targets).mapToInt(target -> (int) ~target).toArray();
  }

  private static boolean anyUnresolved(Partitioned<LabelPointers> pointers) {
    return pointers
        .flatMap(own -> Stream.of(Arrays.stream(own.targets).anyMatch(target -> target >= 0)))
        .fold(false, Boolean::logicalOr);
  }

  /** Follows a block's own links in one pass, since each leads to an earlier row. */
  private static LabelPointers within(GraphBlock block, long[] centres) {
    int number = block.dense().block().number();
    long[] targets = new long[block.size()];
    for (int row = 0; row < targets.length; row++) {
      int label = Arrays.binarySearch(centres, block.dense().id(row));
      long link = block.links().addresses()[row];
      targets[row] =
          label >= 0
              ? ~label
              : RowAddress.block(link) == number ? targets[RowAddress.row(link)] : link;
    }
    return new LabelPointers(number, targets);
  }

  /** Requests each distinct target once. These messages name rows of the receiving block. */
  private Stream<BlockMessage<Boolean>> requests() {
    long[] addresses =
        Arrays.stream(targets).filter(target -> target >= 0).sorted().distinct().toArray();
    return Route.toTargets(addresses.length, i -> RowAddress.block(addresses[i]))
        .map(
            route ->
                new BlockMessage<>(
                    number,
                    route.to(),
                    Arrays.stream(route.rows()).map(i -> RowAddress.row(addresses[i])).toArray(),
                    true));
  }

  private LabelPointers jumped(Stream<BlockMessage<long[]>> answers) {
    Map<Integer, BlockMessage<long[]>> byBlock =
        answers.collect(Collectors.toMap(BlockMessage::from, answer -> answer));
    long[] next = targets.clone();
    for (int row = 0; row < next.length; row++) {
      if (targets[row] >= 0) {
        BlockMessage<long[]> answer =
            Objects.requireNonNull(byBlock.get(RowAddress.block(targets[row])));
        next[row] =
            answer.payload()[Arrays.binarySearch(answer.rows(), RowAddress.row(targets[row]))];
      }
    }
    return new LabelPointers(number, next);
  }
}
