package dev.nearbench.cpu.internal.spatial;

import dev.nearbench.Metric;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.metric.ScoredId;
import dev.nearbench.internal.peaks.PairPass;

/**
 * Finds each point's nearest denser point, in a k-d tree whose ids are density ranks. A node's id
 * is then the rank of its densest point, so a walk skips the nodes that hold no denser point.
 */
public final class DenserSearch implements Walk.Sink {
  private static final int BLOCK = 512;

  private final Walk walk;
  private long link;

  private DenserSearch(BoxTree ranked) {
    walk = ranked.walk(new QueryBox(Metric.L2, ranked.rows().dim, false));
  }

  /**
   * Sets {@code links[id]} for each row to the {@link ScoredId} of the distance and the rank of its
   * nearest denser point, or to {@link ScoredId#FAR} if there is none.
   *
   * @param ranked a tree whose ids are ranks
   */
  public static void link(
      Workers workers, BoxTree ranked, ColumnarRows rows, int[] ranks, long[] links) {
    workers.forPassBlocks(
        rows.count(),
        BLOCK,
        (first, end) -> {
          DenserSearch search = new DenserSearch(ranked);
          for (int row = first; row < end; row++) {
            links[rows.ids[row]] = search.find(rows, row, ranks[rows.ids[row]]);
          }
        });
  }

  private long find(ColumnarRows rows, int row, int rank) {
    walk.query.load(rows, row);
    walk.query.idBound = rank;
    link = ScoredId.FAR;
    walk.find(ScoredId.FAR, this);
    return link;
  }

  @Override
  public long take(long key, long limit) {
    int rank = ScoredId.id(key);
    if (rank >= walk.query.idBound) {
      return limit;
    }
    link = Math.min(link, ScoredId.of(ScoredId.distance(key, Metric.L2), rank));
    return Math.min(limit, ScoredId.of(ScoredId.score(key) * PairPass.ROOT_TIES, rank));
  }
}
