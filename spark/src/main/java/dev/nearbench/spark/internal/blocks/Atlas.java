package dev.nearbench.spark.internal.blocks;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** A tree of the blocks' bounding boxes, which tells a point the blocks that it must visit. */
public final class Atlas implements Serializable {
  private static final long serialVersionUID = 1;

  /** Says whether a row visits a block that is within its reach. */
  public interface Errand {
    boolean leadsTo(int row, int block);
  }

  private record Search(BlockRange range, int[] rows) {}

  private final Space space;
  private final int blocks;
  private final Box[] boxes;

  Atlas(Space space, List<Box> ofBlocks) {
    this.space = space;
    blocks = ofBlocks.size();
    boxes = new Box[2 * blocks - 1];
    enclose(new BlockRange(0, blocks), ofBlocks);
  }

  /** Returns a block with points that a row lies in or near. */
  public int home(Rows rows, int row) {
    BlockRange range = new BlockRange(0, blocks);
    while (!range.isOne()) {
      Box lower = boxes[range.lower().place()];
      Box upper = boxes[range.upper().place()];
      boolean low =
          upper.isEmpty()
              || (!lower.isEmpty()
                  && space.least(rows, row, lower) <= space.least(rows, row, upper));
      range = low ? range.lower() : range.upper();
    }
    return range.first();
  }

  /**
   * Returns the routes to the blocks that may hold a point with a score of at most a row's reach.
   * They are found as they are read, since all rows may go everywhere.
   */
  public Stream<Route> routes(Rows rows, IntToDoubleFunction reach, Errand errand) {
    Deque<Search> pending = new ArrayDeque<>();
    pending.push(new Search(new BlockRange(0, blocks), rows.all()));
    return Stream.generate(() -> next(pending, rows, reach, errand))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private Optional<Route> next(
      Deque<Search> pending, Rows rows, IntToDoubleFunction reach, Errand errand) {
    while (!pending.isEmpty()) {
      Search search = pending.pop();
      BlockRange range = search.range();
      Box box = boxes[range.place()];
      int[] near =
          Arrays.stream(search.rows())
              .filter(
                  row -> !box.isEmpty() && (!range.isOne() || errand.leadsTo(row, range.first())))
              .filter(row -> space.least(rows, row, box) <= reach.applyAsDouble(row))
              .toArray();
      if (near.length > 0) {
        if (range.isOne()) {
          return Optional.of(new Route(range.first(), near));
        }
        pending.push(new Search(range.upper(), near));
        pending.push(new Search(range.lower(), near));
      }
    }
    return Optional.empty();
  }

  private Box enclose(BlockRange range, List<Box> ofBlocks) {
    boxes[range.place()] =
        range.isOne()
            ? ofBlocks.get(range.first())
            : enclose(range.lower(), ofBlocks).with(enclose(range.upper(), ofBlocks));
    return boxes[range.place()];
  }
}
