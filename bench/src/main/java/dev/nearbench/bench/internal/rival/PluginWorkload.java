package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.KnnPlugin;
import dev.nearbench.bench.internal.knn.KnnInput;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;

/** Builds a plugin's index and searches it once, from and to Java arrays. */
record PluginWorkload(KnnInput input, KnnPlugin plugin) implements Workload {
  @Override
  public Serializable reference() {
    return input.reference();
  }

  @Override
  public boolean hasResidentScope() {
    return false;
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    Cell cell = input.cell();
    try (KnnPlugin.Index index =
        watch.time(
            Span.BUILD,
            () -> plugin.build(backend, input.data(), input.metric(), cell.method().params()))) {
      int[] ids = watch.time(Span.QUERY, () -> index.search(input.queries(), cell.problem().k()));
      return reference -> input.checkIds(ids, plugin.exact(), reference);
    }
  }
}
