package dev.nearbench.bench.internal.fork;

import static java.util.Objects.requireNonNull;

import dev.nearbench.BackendException;
import dev.nearbench.bench.internal.workload.MethodStoppedException;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.reports.internal.model.Cell;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The tasks of a fork that have not failed. It keeps one task's failure from the others, and tells
 * the harness which is in hand, in case the fork then dies or hangs.
 */
final class ForkTasks {
  private final ForkRequest request;
  private final List<Task> live = new ArrayList<>();

  /** A cell, and what is known of it so far. */
  static final class Task {
    final int number;
    final Cell cell;
    final Serializable reference;
    final List<Workload.Output> outputs = new ArrayList<>();
    final Map<String, Double> measures = new TreeMap<>();
    final Map<String, Double> stepsMs = new LinkedHashMap<>();

    private Task(int number, Cell cell, Serializable reference) {
      this.number = number;
      this.cell = cell;
      this.reference = reference;
    }
  }

  /** Leaves out the tasks that failed in an earlier fork. */
  ForkTasks(ForkRequest request) throws IOException, ClassNotFoundException {
    this.request = request;
    Map<String, Serializable> references = new HashMap<>();
    for (ForkRequest.Task task : request.tasks()) {
      if (!references.containsKey(task.reference())) {
        references.put(task.reference(), read(Path.of(task.reference())));
      }
      live.add(
          new Task(live.size(), task.cell(), requireNonNull(references.get(task.reference()))));
    }
    for (ForkRequest.Notes earlier : ForkRequest.Notes.read(Path.of(request.notes()))) {
      live.removeIf(task -> task.number == earlier.task() && earlier.failure() != null);
    }
  }

  boolean areSeveral() {
    return request.tasks().size() > 1;
  }

  /** Returns what starts the labels of a task's spans. */
  String labelOf(Task task) {
    return SpanProfiler.prefix(task.number, request.tasks().size());
  }

  /** Takes a step with each task. The failure of the last one ends the fork. */
  void forEach(Consumer<Task> step) {
    for (Task task : List.copyOf(live)) {
      mark(Integer.toString(task.number));
      try {
        step.accept(task);
      } catch (BackendException | MethodStoppedException fatal) {
        throw fatal;
      } catch (RuntimeException e) {
        new ForkRequest.Notes(task.number, false, 0, Map.of(), Map.of(), Failure.of(e))
            .appendTo(Path.of(request.notes()));
        live.remove(task);
        if (live.isEmpty()) {
          throw e;
        }
        e.printStackTrace(System.out);
      }
    }
    mark("");
  }

  List<Task> live() {
    return live;
  }

  private void mark(String task) {
    try {
      if (areSeveral()) {
        Files.writeString(Path.of(request.currentTask()), task);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Serializable read(Path file) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      return (Serializable) in.readObject();
    }
  }
}
