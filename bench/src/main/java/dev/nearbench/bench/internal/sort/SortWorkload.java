package dev.nearbench.bench.internal.sort;

import dev.nearbench.Backend;
import dev.nearbench.KeyArray;
import dev.nearbench.ResidentKeys;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.sort.SortReference;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.function.BiConsumer;

/** Sorts a fresh copy of the input. */
record SortWorkload(HostKeys input, BiConsumer<Backend, KeyArray> sort, boolean stable)
    implements Workload {
  @Override
  public Serializable reference() {
    return SortReference.answer(input);
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    HostKeys output = HostKeys.copyOf(input);
    try (CallScope scope = new CallScope(backend, resident)) {
      KeyArray keys = scope.place(output);
      watch.timeMean(Span.TOTAL, 1, () -> sort.accept(backend, keys));
      if (keys instanceof ResidentKeys sorted) {
        sorted.copyTo(output);
      }
    }
    return Output.exact(reference -> SortReference.check(input, output, (Long) reference, stable));
  }
}
