package dev.nearbench.bench.internal.rival;

import dev.nearbench.Backend;
import dev.nearbench.bench.internal.knn.KnnInput;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.conformance.internal.sort.SortReference;
import dev.nearbench.internal.keys.HostKeys;
import dev.nearbench.internal.rows.SourcePoints;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.Span;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has a script do the work and time itself. Its output comes back to be checked here. */
final class ScriptWorkload implements Workload {
  private final Script script;
  private final Cell cell;
  private final List<Object> inputs;
  private final Supplier<Serializable> reference;
  private final Check check;
  private @Nullable ScriptProcess process;

  /** Checks an output, which {@code fetch} copies into the arrays that it is given. */
  @FunctionalInterface
  private interface Check {
    Map<String, Double> apply(Consumer<List<Object>> fetch, Serializable reference);
  }

  private ScriptWorkload(
      Script script,
      Cell cell,
      List<Object> inputs,
      Supplier<Serializable> reference,
      Check check) {
    this.script = script;
    this.cell = cell;
    this.inputs = inputs;
    this.reference = reference;
    this.check = check;
  }

  static Workload search(Script script, KnnInput input, boolean exact) {
    return new ScriptWorkload(
        script,
        input.cell(),
        List.of(SourcePoints.arrayOf(input.data()), SourcePoints.arrayOf(input.queries())),
        input::reference,
        (fetch, reference) -> {
          int[] ids = new int[input.queries().size() * input.cell().problem().k()];
          fetch.accept(List.of(ids));
          return input.checkIds(ids, exact, reference);
        });
  }

  static Workload sort(Script script, Cell cell, HostKeys input) {
    return new ScriptWorkload(
        script,
        cell,
        arrays(input),
        () -> SortReference.answer(input),
        (fetch, reference) -> {
          HostKeys output = HostKeys.allocate(input.type(), input.size(), input.hasValues());
          fetch.accept(arrays(output));
          SortReference.check(input, output, (Long) reference, true);
          return Map.of();
        });
  }

  private static List<Object> arrays(HostKeys keys) {
    return keys.values() == null ? List.of(keys.keys()) : List.of(keys.keys(), keys.values());
  }

  @Override
  public Serializable reference() {
    return reference.get();
  }

  @Override
  public Output run(Backend backend, boolean resident, Stopwatch watch) {
    String scope = resident ? Span.RESIDENT : Span.END_TO_END;
    try {
      ScriptProcess running = process == null ? new ScriptProcess(script, cell, inputs) : process;
      process = running;
      running.call(scope).forEach(watch::addMeasured);
      return right -> check.apply(arrays -> fetch(running, scope, arrays), right);
    } catch (IOException e) {
      throw stopped();
    }
  }

  private void fetch(ScriptProcess running, String scope, List<Object> arrays) {
    try {
      running.fetch(scope, arrays);
    } catch (IOException e) {
      throw stopped();
    }
  }

  /** A broken pipe says less than the script's own message, which is in the log. */
  private IllegalStateException stopped() {
    return new IllegalStateException(script.module() + ".py stopped");
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
