package dev.nearbench.spark.internal.blocks;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some rows, ascending, and the block that they go to. */
public record Route(int to, int[] rows) {
  /** The target of a row that goes nowhere. */
  public static final int NOWHERE = -1;

  /** Returns the routes that take each row to its one target. */
  public static Stream<Route> toTargets(int size, IntUnaryOperator target) {
    Map<Integer, IntStream.Builder> groups = new TreeMap<>();
    for (int row = 0; row < size; row++) {
      groups.computeIfAbsent(target.applyAsInt(row), to -> IntStream.builder()).add(row);
    }
    groups.remove(NOWHERE);
    return groups.entrySet().stream()
        .map(group -> new Route(group.getKey(), group.getValue().build().toArray()));
  }

  /** Splits the rows into messages. {@code rowBytes} is a row's size in a request or reply. */
  public <L> Stream<BlockMessage<L>> messages(int from, long rowBytes, Function<int[], L> pack) {
    int capacity = BlockMessage.capacity(rowBytes);
    return IntStream.iterate(0, first -> first < rows.length, first -> first + capacity)
        .mapToObj(first -> Arrays.copyOfRange(rows, first, Math.min(rows.length, first + capacity)))
        .map(some -> new BlockMessage<>(from, to, some, pack.apply(some)));
  }
}
