package dev.nearbench.internal.backend;

import dev.nearbench.Density;
import dev.nearbench.Variant;
import dev.nearbench.internal.float64.Float64Metric;
import dev.nearbench.internal.index.IndexEngines;
import dev.nearbench.internal.peaks.BlockEngine;
import dev.nearbench.internal.peaks.PeaksEngine;
import dev.nearbench.internal.peaks.PeaksPhases;
import dev.nearbench.internal.refine.PassUnits;
import dev.nearbench.internal.refine.RefinedBlock;
import dev.nearbench.internal.refine.RefinedPeaks;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Makes the engines of density peaks: a backend's own, or for float64 the refinement layer over
 * them.
 */
record PeaksBuilder(Engines engines) {
  PeaksEngine plain(RowSource rows, Density density) {
    return Float64Metric.isNeeded(rows, density.metric())
        ? RefinedPeaks.of(blockBuilders(), rows, density, Optional.empty())
        : engines.densityPeaks(rows, density);
  }

  PeaksEngine matrix(RowSource rows, Density density, int streams) {
    BiFunction<RowSource, Density, PeaksEngine> matrix =
        (some, scaled) -> engines.densityPeaksMatrix(some, scaled, streams);
    return Float64Metric.isNeeded(rows, density.metric())
        ? RefinedPeaks.of(blockBuilders(), rows, density, Optional.of(matrix))
        : matrix.apply(rows, density);
  }

  BlockEngine block(RowSource rows, PassUnits units) {
    return new RefinedBlock(blockBuilders(), units, rows);
  }

  private RefinedBlock.Builders blockBuilders() {
    return new RefinedBlock.Builders(
        engines.float64(),
        engines::blockPasses,
        (rows, metric) ->
            rows.dim() <= PeaksPhases.MAX_TREE_DIM
                ? engines.kdTree(rows, metric, Variant.TUNED)
                : IndexEngines.of(engines.bruteForce(rows, metric)),
        engines::radixSort);
  }
}
