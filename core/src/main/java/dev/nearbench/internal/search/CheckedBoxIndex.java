package dev.nearbench.internal.search;

import dev.nearbench.Boxes;
import dev.nearbench.Matches;
import dev.nearbench.Metric;
import dev.nearbench.Resident;
import dev.nearbench.WindowIndex;
import dev.nearbench.internal.Lifetime;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.index.CheckedIndex;
import dev.nearbench.internal.range.RangeEngine;
import dev.nearbench.internal.refine.RefinedWindows;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.RowSource;
import java.util.Optional;
import java.util.function.Function;

/**
 * Window queries on boxes. Float32 boxes are searched by their engine directly, and float64 boxes
 * through the refinement layer.
 */
public final class CheckedBoxIndex extends CheckedIndex implements WindowIndex {
  private final Workers workers;
  private final RangeEngine engine;
  private final Optional<RefinedWindows> float64;

  private CheckedBoxIndex(
      Lifetime backend,
      Workers workers,
      RowSource corners,
      RangeEngine engine,
      Optional<RefinedWindows> float64) {
    super(
        backend,
        corners.count(),
        corners.dim() / 2,
        Metric.LINF,
        RowMetadata.NONE,
        engine::release);
    this.workers = workers;
    this.engine = engine;
    this.float64 = float64;
  }

  /** Builds the index, with a builder that takes float32 corners. */
  public static WindowIndex build(
      Lifetime backend,
      Workers workers,
      RowSource corners,
      Function<RowSource, RangeEngine> builder) {
    if (!corners.isFloat64()) {
      return new CheckedBoxIndex(
          backend, workers, corners, builder.apply(corners), Optional.empty());
    }
    RefinedWindows refined = RefinedWindows.ofBoxes(workers, corners, builder);
    return new CheckedBoxIndex(backend, workers, corners, refined.engine(), Optional.of(refined));
  }

  @Override
  public Matches overlapping(Boxes windows) {
    return overlapping(windows, false).readOnce();
  }

  @Override
  public Resident<Matches> overlappingResident(Boxes windows) {
    return overlapping(windows, true).asResident(backend);
  }

  private PendingResult<Matches> overlapping(Boxes windows, boolean resident) {
    checkDim("windows", windows.dim());
    return withQueries(
        windows.corners(),
        rows -> {
          if (float64.isPresent()) {
            return PendingResult.of(float64.get().overlapping(rows));
          }
          return Float32Searcher.overlapping(workers, engine, rows, resident);
        });
  }
}
