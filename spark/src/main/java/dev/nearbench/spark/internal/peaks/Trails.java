package dev.nearbench.spark.internal.peaks;

import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Picks;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.blocks.Spread;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far each row of a block has come on the way to its centre.
 *
 * @param ends the complement of the row's label, or else the {@link Place} of a denser point that
 *     has the same label
 */
record Trails(int number, long[] ends) implements Serializable {
  /**
   * Returns stored trails that have all reached their labels. Each round moves a trail to the end
   * of the trail that it points at, which halves the blocks that it has still to cross.
   */
  static Spread<Trails> follow(Spread<Linked> graph, long[] centres) {
    Spread<Trails> trails = graph.flatMap(block -> Stream.of(within(block, centres))).kept();
    for (boolean open = anyOpen(trails); open; ) {
      Spread<Parcel<long[]>> answers =
          trails.receive(
              trails.flatMap(Trails::questions),
              (place, own, mail) ->
                  mail.map(question -> question.reply(Picks.of(own.ends, question.rows()))));
      Spread<Trails> longer =
          trails.receive(answers, (place, own, mail) -> Stream.of(own.jumped(mail))).kept();
      open = anyOpen(longer);
      trails.release();
      trails = longer;
    }
    return trails;
  }

  int[] labels() {
    return Arrays.stream(ends).mapToInt(end -> (int) ~end).toArray();
  }

  private static boolean anyOpen(Spread<Trails> trails) {
    return trails
        .flatMap(own -> Stream.of(Arrays.stream(own.ends).anyMatch(end -> end >= 0)))
        .fold(false, Boolean::logicalOr);
  }

  /** A link within the block leads to an earlier row, whose trail is known by then. */
  private static Trails within(Linked block, long[] centres) {
    int number = block.dense().block().number();
    long[] ends = new long[block.size()];
    for (int row = 0; row < ends.length; row++) {
      int label = Arrays.binarySearch(centres, block.dense().id(row));
      long link = block.links().places()[row];
      ends[row] = label >= 0 ? ~label : Place.block(link) == number ? ends[Place.row(link)] : link;
    }
    return new Trails(number, ends);
  }

  /** Asks once about each place, naming its row in the block that is asked. */
  private Stream<Parcel<Boolean>> questions() {
    long[] places = Arrays.stream(ends).filter(end -> end >= 0).sorted().distinct().toArray();
    return Route.toTargets(places.length, i -> Place.block(places[i]))
        .map(
            route ->
                new Parcel<>(
                    number,
                    route.to(),
                    Arrays.stream(route.rows()).map(i -> Place.row(places[i])).toArray(),
                    true));
  }

  private Trails jumped(Stream<Parcel<long[]>> answers) {
    Map<Integer, Parcel<long[]>> byBlock =
        answers.collect(Collectors.toMap(Parcel::from, answer -> answer));
    long[] next = ends.clone();
    for (int row = 0; row < next.length; row++) {
      if (ends[row] >= 0) {
        Parcel<long[]> answer = Objects.requireNonNull(byBlock.get(Place.block(ends[row])));
        next[row] = answer.load()[Arrays.binarySearch(answer.rows(), Place.row(ends[row]))];
      }
    }
    return new Trails(number, next);
  }
}
