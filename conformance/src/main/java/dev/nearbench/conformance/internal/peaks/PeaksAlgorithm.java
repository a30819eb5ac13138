package dev.nearbench.conformance.internal.peaks;

import dev.nearbench.Backend;
import dev.nearbench.Centres;
import dev.nearbench.Density;
import dev.nearbench.DensityPeaks;
import dev.nearbench.Points;

/** How the cases make a decision graph with the algorithm under test, and check it. */
@FunctionalInterface
interface PeaksAlgorithm {
  /** Above this many points the reference takes a sample. */
  int MAX_CHECKED = 5000;

  DensityPeaks graph(Backend backend, Points data, Density density);

  /** Returns a result that the reference agrees with. */
  default PeaksReference.Found check(Backend backend, Points data, Density density, Centres rule) {
    try (DensityPeaks peaks = graph(backend, data, density)) {
      PeaksReference.Found found = PeaksReference.Found.of(peaks, peaks.cluster(rule));
      PeaksReference reference = new PeaksReference(data);
      reference.check(
          found,
          rule,
          reference.densities(density, data.size() <= MAX_CHECKED ? MAX_CHECKED : 300));
      return found;
    }
  }
}
