package dev.nearbench.spark.internal.knn;

import dev.nearbench.KnnIndex;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.Variant;
import dev.nearbench.spark.internal.blocks.Atlas;
import dev.nearbench.spark.internal.blocks.Block;
import dev.nearbench.spark.internal.blocks.Blocks;
import dev.nearbench.spark.internal.blocks.Grain;
import dev.nearbench.spark.internal.blocks.Input;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Route;
import dev.nearbench.spark.internal.blocks.Rows;
import dev.nearbench.spark.internal.blocks.Space;
import dev.nearbench.spark.internal.blocks.Spread;
import dev.nearbench.spark.internal.blocks.Workplace;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * The exact kNN join, in two rounds. A query first searches the block that it lies in. The k-th
 * score found there rules out most other blocks, and it then visits the rest.
 */
public final class BlockJoin {
  /** What a neighbour takes up: a score and an id. */
  private static final long NEIGHBOUR_BYTES = 12;

  /** A block with this many times k points mostly holds its queries' neighbours. */
  private static final long ROOM = 4;

  private static final int MAX_TREE_DIM = 8;

  /** Queries on a visit, with the greatest score that each still wants. */
  private record Asking(float[] coordinates, float[] reach) implements Serializable {}

  private BlockJoin() {}

  /** Divides the points, and returns the rest of the work undone. */
  public static Spread<Neighbour> join(Input data, Input queries, int k, Grain grain) {
    check(data, k, false);
    if (queries.size() > 0 && queries.dim() != data.dim()) {
      throw new IllegalArgumentException(
          "the queries have " + queries.dim() + " coordinates, but the data has " + data.dim());
    }
    Space space = data.space();
    Blocks hosts = data.divide(grain, 0, ROOM * k);
    Spread<Block> guests = queries.divide(grain, NEIGHBOUR_BYTES * k, 1).spread();
    Atlas atlas = hosts.atlas();
    Spread<Parcel<Asking>> homeward =
        guests.flatMap(
            block ->
                asking(
                    block,
                    k,
                    Route.toTargets(block.size(), row -> atlas.home(block.rows(), row)),
                    row -> Float.POSITIVE_INFINITY));
    Spread<Nearest> atHome =
        guests.receive(
            answers(hosts, homeward, space, k),
            (place, block, answers) -> {
              int[] homes = new int[block.size()];
              Arrays.setAll(homes, row -> atlas.home(block.rows(), row));
              return Stream.of(Nearest.none(block, k, homes).merge(answers));
            });
    return abroad(hosts, atHome.kept(), space, k);
  }

  /** Does as {@link #join} with each point as a query, which does not find itself. */
  public static Spread<Neighbour> selfJoin(Input data, int k, Grain grain) {
    check(data, k, true);
    Space space = data.space();
    Blocks blocks = data.divide(grain, NEIGHBOUR_BYTES * k, ROOM * k);
    Spread<Nearest> atHome =
        blocks.spread().compute((place, block) -> Stream.of(within(place, block, space, k)));
    return abroad(blocks, atHome.kept(), space, k);
  }

  private static void check(Input data, int k, boolean self) {
    long most = data.size() - (self ? 1 : 0);
    if (data.size() == 0) {
      throw new IllegalArgumentException("data is empty; a join needs at least one point");
    } else if (k < 1 || k > most) {
      throw new IllegalArgumentException(
          "k is " + k + " but n is " + data.size() + "; use 1 to " + (self ? "n - 1" : "n"));
    }
  }

  private static Nearest within(Workplace place, Block block, Space space, int k) {
    int[] homes = new int[block.size()];
    Arrays.fill(homes, block.number());
    Nearest nearest = Nearest.none(block, k, homes);
    if (block.size() < 2) {
      return nearest;
    }
    Neighbors found = index(place, block, space).selfJoin(Math.min(k, block.size() - 1));
    return nearest.merge(
        Stream.of(
            new Parcel<>(
                block.number(),
                block.number(),
                block.rows().all(),
                Found.of(found, block.rows(), row -> Double.POSITIVE_INFINITY))));
  }

  private static Spread<Neighbour> abroad(
      Blocks hosts, Spread<Nearest> atHome, Space space, int k) {
    Atlas atlas = hosts.atlas();
    Spread<Parcel<Asking>> outward =
        atHome.flatMap(
            nearest ->
                asking(
                    nearest.queries(),
                    k,
                    atlas.routes(
                        nearest.queries().rows(),
                        nearest::reach,
                        (row, block) -> block != nearest.homes()[row]),
                    nearest::reach));
    return atHome.receive(
        answers(hosts, outward, space, k),
        (place, nearest, answers) -> nearest.copy().merge(answers).neighbours(space.metric()));
  }

  private static Stream<Parcel<Asking>> asking(
      Block block, int k, Stream<Route> routes, IntToDoubleFunction reach) {
    Function<int[], Asking> pack =
        rows -> {
          float[] reaches = new float[rows.length];
          for (int i = 0; i < rows.length; i++) {
            reaches[i] = (float) reach.applyAsDouble(rows[i]);
          }
          return new Asking(block.rows().coordinatesOf(rows), reaches);
        };
    long rowBytes = Rows.bytes(block.rows().dim()) + NEIGHBOUR_BYTES * k;
    return routes.flatMap(route -> route.parcels(block.number(), rowBytes, pack));
  }

  private static Spread<Parcel<Found>> answers(
      Blocks hosts, Spread<Parcel<Asking>> mail, Space space, int k) {
    return hosts
        .spread()
        .receive(
            mail,
            (place, block, visitors) -> {
              if (block.size() == 0) {
                return Stream.empty();
              }
              KnnIndex index = index(place, block, space);
              return visitors.map(
                  parcel -> {
                    Asking asking = parcel.load();
                    Neighbors found =
                        index.search(
                            Points.of(asking.coordinates(), index.dim()),
                            Math.min(k, block.size()));
                    return parcel.reply(Found.of(found, block.rows(), row -> asking.reach()[row]));
                  });
            });
  }

  private static KnnIndex index(Workplace place, Block block, Space space) {
    Points points = block.rows().points();
    return place.untilTaskEnds(
        points.dim() <= MAX_TREE_DIM
            ? place.backend().kdTree(points, space.scoring(), Variant.TUNED)
            : place.backend().bruteForce(points, space.scoring()));
  }
}
