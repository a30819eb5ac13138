package dev.nearbench.internal.peaks;

import dev.nearbench.Centres;
import dev.nearbench.Clusters;
import dev.nearbench.DensityPeaks;
import dev.nearbench.internal.PendingResult;

/** A backend's side of {@link DensityPeaks}. It returns new arrays, indexed by id. */
public interface PeaksEngine {
  int size();

  float cutoff();

  float[] rho();

  float[] delta();

  int[] denserNeighbors();

  PendingResult<Clusters> cluster(Centres rule);

  /** Frees the graph. Called once, possibly after the backend has closed. */
  void release();
}
