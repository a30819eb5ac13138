package dev.nearbench.spark.internal.peaks;

import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.BlockPasses;
import dev.nearbench.internal.peaks.PairScores;
import dev.nearbench.spark.internal.blocks.Parcel;
import dev.nearbench.spark.internal.blocks.Picks;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For some points, the nearest denser point that each has met.
 *
 * @param delta the distance to it, which is infinite if there is none
 * @param rho its density
 * @param ids its id
 * @param places its {@link Place}
 */
record Links(float[] delta, float[] rho, long[] ids, long[] places) implements Serializable {
  /** Finds the links that lead from some points into one block. */
  static Links into(Dense host, BlockPasses sweeps, Dense visitors) {
    int size = visitors.block().size();
    LongPages keys =
        LongPages.of(
            sweeps.links(
                visitors.rows().points(),
                IntStream.range(0, size).map(row -> host.denserThan(visitors, row)).toArray()));
    int[] rows = ScoredId.ids(keys);
    return new Links(
        ScoredId.distances(keys, PairScores.GIVEN),
        Picks.of(host.rho(), rows),
        Picks.of(host.rows().ids(), rows),
        Arrays.stream(rows).mapToLong(row -> Place.of(host.block().number(), row)).toArray());
  }

  static Links none() {
    return new Links(new float[0], new float[0], new long[0], new long[0]);
  }

  boolean has(int row) {
    return delta[row] < Float.POSITIVE_INFINITY;
  }

  /** Returns the better of these links and those that other blocks offer. */
  Links improvedBy(Stream<Parcel<Links>> offers) {
    Links best = new Links(delta.clone(), rho.clone(), ids.clone(), places.clone());
    offers.forEach(
        offer -> {
          for (int i = 0; i < offer.rows().length; i++) {
            best.consider(offer.rows()[i], offer.load(), i);
          }
        });
    return best;
  }

  private void consider(int row, Links offer, int at) {
    if (offer.delta[at] == delta[row]
        ? Dense.precedes(offer.rho[at], offer.ids[at], rho[row], ids[row])
        : offer.delta[at] < delta[row]) {
      delta[row] = offer.delta[at];
      rho[row] = offer.rho[at];
      ids[row] = offer.ids[at];
      places[row] = offer.places[at];
    }
  }
}
