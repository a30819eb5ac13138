package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * A balanced tree of the blocks' bounding boxes. It finds the blocks that may hold a point within a
 * given score of a row, and is small enough to go with every task.
 */
public final class BlockTree implements Serializable {
  private static final long serialVersionUID = 1;

  /** Decides whether a row is sent to a block that lies within its reach. */
  public interface BlockFilter {
    boolean accepts(int row, int block);
  }

  private record Search(BlockRange range, int[] rows) {}

  private final BlockMetric metric;
  private final int blocks;
  private final Box[] boxes;

  BlockTree(BlockMetric metric, List<Box> ofBlocks) {
    this.metric = metric;
    blocks = ofBlocks.size();
    boxes = new Box[2 * blocks - 1];
    enclose(new BlockRange(0, blocks), ofBlocks);
  }

  /** Returns the metric and the precision of the blocks. */
  public BlockMetric metric() {
    return metric;
  }

  /** Descends into the nearer child, to a non-empty block that holds a row or lies near it. */
  public int homeBlock(Rows rows, int row) {
    BlockRange range = new BlockRange(0, blocks);
    while (!range.isLeaf()) {
      Box lower = boxes[range.lower().index()];
      Box upper = boxes[range.upper().index()];
      boolean low =
          upper.isEmpty()
              || (!lower.isEmpty()
                  && metric.lowerBound(rows, row, lower) <= metric.lowerBound(rows, row, upper));
      range = low ? range.lower() : range.upper();
    }
    return range.first();
  }

  /**
   * Routes each row to every block that passes the filter and may hold a point whose score is at
   * most the row's reach. The stream is lazy, since every row may go to every block.
   */
  public Stream<Route> routes(Rows rows, IntToDoubleFunction reach, BlockFilter filter) {
    Deque<Search> pending = new ArrayDeque<>();
    pending.push(new Search(new BlockRange(0, blocks), rows.all()));
    return Stream.generate(() -> next(pending, rows, reach, filter))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private Optional<Route> next(
      Deque<Search> pending, Rows rows, IntToDoubleFunction reach, BlockFilter filter) {
    while (!pending.isEmpty()) {
      Search search = pending.pop();
      BlockRange range = search.range();
      Box box = boxes[range.index()];
      int[] near =
          Arrays.stream(search.rows())
              .filter(
                  row -> !box.isEmpty() && (!range.isLeaf() || filter.accepts(row, range.first())))
              .filter(row -> metric.lowerBound(rows, row, box) <= reach.applyAsDouble(row))
              .toArray();
      if (near.length > 0) {
        if (range.isLeaf()) {
          return Optional.of(new Route(range.first(), near));
        }
        pending.push(new Search(range.upper(), near));
        pending.push(new Search(range.lower(), near));
      }
    }
    return Optional.empty();
  }

  private Box enclose(BlockRange range, List<Box> ofBlocks) {
    boxes[range.index()] =
        range.isLeaf()
            ? ofBlocks.get(range.first())
            : enclose(range.lower(), ofBlocks).with(enclose(range.upper(), ofBlocks));
    return boxes[range.index()];
  }

  /**
   * A node of the balanced tree over blocks {@code [first, end)}. {@link Splitter} and {@link
   * BlockTree} share this shape.
   */
  record BlockRange(int first, int end) {
    boolean isLeaf() {
      return end - first == 1;
    }

    int middle() {
      return (first + end) >>> 1;
    }

    BlockRange lower() {
      return new BlockRange(first, middle());
    }

    BlockRange upper() {
      return new BlockRange(middle(), end);
    }

    /** Returns the node's in-order index: even for leaves, and odd for inner nodes. */
    int index() {
      return isLeaf() ? 2 * first : 2 * middle() - 1;
    }
  }
}
