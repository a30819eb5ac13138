package dev.nearbench.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Points;
import dev.nearbench.internal.knn.Keys;

/**
 * The sweeps of density peaks from any points, the visitors, to one block of points that a backend
 * holds. Their results combine over the blocks of a set that is too large for one machine. Each
 * depends on nothing but the block and that visitor, and a visitor's pair with itself counts.
 */
public interface BlockSweeps extends AutoCloseable {
  /** A backend. Blocks and visitors are not empty, and have one dimension. */
  interface Source {
    BlockSweeps sweepsTo(Points block);
  }

  static BlockSweeps of(Backend backend, Points block) {
    return ((Source) backend).sweepsTo(block);
  }

  /** Returns the {@code 1 + BINS} counts of a histogram. */
  long[] histogram(Sweep sweep, Points visitors);

  /** Returns what the block adds to each visitor's rho. */
  double[] densities(Sweep sweep, Points visitors);

  /**
   * Returns each visitor's least key of a distance and a denser row, or {@link Keys#FAR}. The block
   * must be in order of falling density.
   *
   * @param denser for each visitor, how many of the block's first rows are denser
   */
  long[] links(Points visitors, int[] denser);

  /** Returns for each visitor the greatest rho in reach in another cluster, or -1. */
  float[] borders(Sweep sweep, int[] labels, float[] rho, Points visitors, int[] visitorLabels);

  @Override
  void close();
}
