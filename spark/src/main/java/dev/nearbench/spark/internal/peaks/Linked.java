package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.spark.internal.blocks.Atlas;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Spread;
import dev.nearbench.spark.internal.blocks.Workplace;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A block's part of the decision graph. */
record Linked(Dense dense, Links links) implements Serializable {
  /**
   * Links every point within its block, and then lets it visit the blocks that have a denser point
   * and are no farther than that link.
   */
  static Spread<Linked> of(Spread<Linked> atHome, Atlas atlas) {
    List<Dense> summits =
        atHome
            .flatMap(
                home ->
                    Stream.of(
                        home.dense.pick(IntStream.range(0, Math.min(1, home.size())).toArray())))
            .collect();
    Spread<Parcel<Dense>> outward = atHome.flatMap(home -> home.visits(atlas, summits));
    Spread<Parcel<Links>> offers =
        atHome.receive(
            outward,
            (place, host, visitors) -> {
              if (host.size() == 0) {
                return Stream.empty();
              }
              BlockPasses sweeps = Visits.sweepsTo(place, host.dense.block());
              return visitors.map(
                  parcel -> parcel.reply(Links.into(host.dense, sweeps, parcel.load())));
            });
    return atHome.receive(
        offers,
        (place, home, mail) -> Stream.of(new Linked(home.dense, home.links.improvedBy(mail))));
  }

  /** Links each point to the nearest denser one of its own block. */
  static Stream<Linked> atHome(Workplace place, Dense dense) {
    return Stream.of(
        new Linked(
            dense,
            dense.block().size() == 0
                ? Links.none()
                : Links.into(dense, Visits.sweepsTo(place, dense.block()), dense)));
  }

  int size() {
    return dense.block().size();
  }

  /** Returns the greatest delta of a point that has a denser one. */
  float longest() {
    return (float)
        IntStream.range(0, size())
            .filter(links::has)
            .mapToDouble(row -> links.delta()[row])
            .max()
            .orElse(0);
  }

  /** Returns a row of the graph, in which the densest of all points takes the longest link. */
  GraphPoint point(int row, float longest) {
    return links.has(row)
        ? new GraphPoint(dense.id(row), dense.rho()[row], links.delta()[row], links.ids()[row])
        : new GraphPoint(dense.id(row), dense.rho()[row], longest, null);
  }

  Stream<GraphPoint> points(float longest) {
    return IntStream.range(0, size()).mapToObj(row -> point(row, longest));
  }

  private Stream<Parcel<Dense>> visits(Atlas atlas, List<Dense> summits) {
    // The block's own summit has no link yet, and is bounded by the nearest denser summit.
    double toSummit =
        summits.stream()
            .filter(summit -> size() > 0 && summit.denserThan(dense, 0) > 0)
            .mapToDouble(
                summit -> Math.sqrt(BlockScores.squaredDistance(summit.rows(), 0, dense.rows(), 0)))
            .min()
            .orElse(0);
    return atlas
        .routes(
            dense.rows(),
            row -> scoreBeyond(row == 0 ? (float) toSummit : links.delta()[row]),
            (row, to) -> to != dense.block().number() && summits.get(to).denserThan(dense, row) > 0)
        .flatMap(route -> Visits.parcels(dense.block(), route, dense::pick));
  }

  /** Returns a score above all those whose root rounds to a distance. */
  private static double scoreBeyond(float distance) {
    double next = Math.nextUp(distance);
    return next * next;
  }
}
