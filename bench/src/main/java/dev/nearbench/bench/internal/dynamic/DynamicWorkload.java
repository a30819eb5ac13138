package dev.nearbench.bench.internal.dynamic;

import dev.nearbench.Backend;
import dev.nearbench.Insertion;
import dev.nearbench.KeyArray;
import dev.nearbench.KeyIndex;
import dev.nearbench.Lookups;
import dev.nearbench.QueryOrder;
import dev.nearbench.bench.internal.workload.CallScope;
import dev.nearbench.bench.internal.workload.SingleCallWorkload;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiConsumer;

/** Loads an index, inserts batches, and queries it. {@code insert} is the mean per batch. */
record DynamicWorkload(Cell cell, DynamicInput input) implements SingleCallWorkload {
  @Override
  public Serializable reference() {
    return DynamicReference.of(input);
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    try (CallScope scope = new CallScope(backend, resident);
        KeyIndex index = emptyIndex(backend)) {
      KeyArray initial = scope.place(input.initial);
      List<KeyArray> batches = input.batches.stream().map(scope::place).toList();
      KeyArray lows = scope.place(input.lows);
      KeyArray highs = scope.place(input.highs);
      watch.timeMean(Span.BUILD, 1, () -> index.insert(initial));
      if (!batches.isEmpty()) {
        watch.timeMean(Span.INSERT, batches.size(), () -> batches.forEach(index::insert));
      }
      Output answers =
          switch (DynamicFamily.QUERY.in(cell.params())) {
            case "item" ->
                checked(
                    scope.time(watch, Span.QUERY, () -> index.lookupResident(lows)),
                    (right, found) -> right.check(input, found));
            case "count" ->
                checked(
                    scope.time(watch, Span.QUERY, () -> index.countResident(lows, highs)),
                    (right, found) -> right.check(input, found));
            default ->
                checked(
                    scope.time(watch, Span.QUERY, () -> index.reportResident(lows, highs)),
                    (right, found) -> right.check(input, found));
          };
      int size = index.size();
      Lookups probed = index.lookup(input.probes);
      return reference -> {
        DynamicReference.checkInserted(input, size, probed);
        return answers.check(reference);
      };
    }
  }

  private KeyIndex emptyIndex(Backend backend) {
    Insertion insertion = DynamicFamily.INSERTION.in(cell.params(), Insertion.class);
    QueryOrder order = DynamicFamily.ORDER.in(cell.params(), QueryOrder.class);
    return cell.method().algorithm().equals("search-array")
        ? backend.searchArray(input.entries.type(), insertion, order)
        : backend.searchTree(input.entries.type(), insertion, order);
  }

  private static <T> Output checked(T found, BiConsumer<DynamicReference, T> check) {
    return Output.exact(reference -> check.accept((DynamicReference) reference, found));
  }
}
