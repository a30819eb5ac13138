package dev.nearbench.internal.peaks;

import dev.nearbench.Points;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.metric.ScoredId;

/**
 * The passes of density peaks from any points, the visitors, to one block of points that a backend
 * holds. Their results combine over the blocks of a set that is too large for one machine. Each
 * depends on nothing but the block and that visitor, and a visitor's pair with itself counts.
 * Blocks and visitors are not empty, and have the same dimension.
 */
public final class BlockPasses extends CheckedIndex implements AutoCloseable {
  private final BlockEngine engine;

  public BlockPasses(CheckedIndex block, BlockEngine engine) {
    super(block);
    this.engine = engine;
  }

  /** Returns the {@code 1 + BINS} counts of a histogram. */
  public long[] histogram(PairPass pass, Points visitors) {
    return withQueries(visitors, rows -> engine.histogram(pass, rows));
  }

  /** Returns what the block adds to each visitor's rho. */
  public double[] densities(PairPass pass, Points visitors) {
    return withQueries(visitors, rows -> engine.densities(pass, rows));
  }

  /**
   * Returns each visitor's nearest denser row, as a {@link ScoredId} of distance and row, or {@link
   * ScoredId#FAR} if there is none. The block must be in order of falling density.
   *
   * @param denser for each visitor, how many of the block's first rows are denser
   */
  public long[] links(Points visitors, int[] denser) {
    return withQueries(visitors, rows -> engine.links(rows, denser));
  }

  /** Returns, for each visitor, the largest rho across a border or a saddle, or -1. */
  public float[] borders(
      PairPass pass, int[] labels, float[] rho, Points visitors, int[] visitorLabels) {
    return withQueries(visitors, rows -> engine.borders(pass, labels, rho, rows, visitorLabels));
  }
}
