package dev.nearbench.bench.internal.harness;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.fork.CellBenchmark;
import dev.nearbench.bench.internal.fork.Failure;
import dev.nearbench.bench.internal.fork.ForkRequest;
import dev.nearbench.bench.internal.fork.SpanProfiler;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Scratch;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.index.Parameter;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Measures cells that share a build with a JMH runner of their own, so that a failure costs no
 * other cell. If one of them ends the fork, the rest are measured again without it.
 */
final class CellRunner implements AutoCloseable {
  /** An unsteady cell is retried in new forks, with iterations this many times as long. */
  private static final List<Integer> ITERATION_SCALES = List.of(1, 3, 9);

  private static final String FORK_FILES = "fork";

  private final RunFolder folder;
  private final JmhSettings settings;
  private final long seed;
  private final Machine machine;
  private final Path scratch;
  private final Path notes;
  private final Path currentTask;
  private final ReferenceFiles references;

  /** Takes a cell's result as soon as it is known. */
  @FunctionalInterface
  interface Sink {
    void accept(int position, CellResult result) throws IOException;
  }

  /** What became of a cell in one attempt, and whether longer iterations might do better. */
  private record Outcome(CellResult result, boolean worthRetrying) {}

  CellRunner(RunFolder folder, JmhSettings settings, Inputs inputs, Machine machine)
      throws IOException {
    this.folder = folder;
    this.machine = machine;
    this.settings = settings;
    seed = inputs.seed();
    scratch = Files.createDirectories(folder.path().resolve(".scratch").toAbsolutePath());
    notes = scratch.resolve("notes-" + ProcessHandle.current().pid());
    currentTask = scratch.resolve("task-" + ProcessHandle.current().pid());
    references = new ReferenceFiles(inputs, scratch);
    // JMH's lock is one file for all users of a machine; the run's folder has a lock of its own.
    System.setProperty("jmh.ignoreLock", "true");
  }

  /** Measures some cells, given by their positions in the run. */
  void measure(SortedMap<Integer, Cell> cells, Sink sink) throws IOException {
    SortedMap<Integer, Cell> open = new TreeMap<>(cells);
    Map<Integer, CellResult> unsteady = new HashMap<>();
    int attempt = 0;
    while (!open.isEmpty()) {
      Map<Integer, Outcome> outcomes = attempt(open, ITERATION_SCALES.get(attempt));
      boolean last = attempt == ITERATION_SCALES.size() - 1;
      boolean retrying = false;
      for (Map.Entry<Integer, Outcome> each : outcomes.entrySet()) {
        CellResult result = each.getValue().result();
        if (each.getValue().worthRetrying() && !last) {
          unsteady.put(each.getKey(), result);
          retrying = true;
        } else {
          open.remove(each.getKey());
          // If only the longer iterations ran out of time, the cell is still an unsteady one.
          sink.accept(
              each.getKey(),
              result.status() == Status.TIMEOUT
                  ? unsteady.getOrDefault(each.getKey(), result)
                  : result);
        }
      }
      attempt += retrying ? 1 : 0;
    }
  }

  /** Runs the forks once, and returns the outcomes of one or more of the cells, by position. */
  private Map<Integer, Outcome> attempt(SortedMap<Integer, Cell> open, int scale)
      throws IOException {
    List<Integer> positions = List.copyOf(open.keySet());
    List<Cell> cells = List.copyOf(open.values());
    Path log = folder.cellFile("jmh", open.firstKey(), ".log");
    Files.createDirectories(log.toAbsolutePath().getParent());
    Map<Integer, Outcome> byTask = new TreeMap<>();
    try {
      byTask.putAll(
          runForks(cells, options(open.firstKey(), cells.get(0), writeJob(cells), scale), log));
    } catch (OutOfMemoryError e) {
      Failure failure =
          new Failure(
              Status.OUT_OF_MEMORY,
              "the reference does not fit the Java heap; raise -Xmx in JAVA_OPTS");
      IntStream.range(0, cells.size())
          .forEach(
              task -> byTask.put(task, new Outcome(failure.resultOf(cells.get(task), log), false)));
    }
    Map<Integer, Outcome> byPosition = new TreeMap<>();
    byTask.forEach((task, outcome) -> byPosition.put(positions.get(task), outcome));
    return byPosition;
  }

  private Path writeJob(List<Cell> cells) throws IOException {
    List<ForkRequest.Task> tasks = new ArrayList<>();
    for (Cell cell : cells) {
      tasks.add(new ForkRequest.Task(cell, references.of(cell).toString()));
    }
    ForkRequest request =
        new ForkRequest(
            tasks,
            seed,
            notes.toString(),
            currentTask.toString(),
            Catalog.pluginFilesOf(cells.get(0).method().algorithm()).stream()
                .map(file -> file.toAbsolutePath().toString())
                .toList(),
            ProcessHandle.current().pid(),
            settings.timeout().toMillis() / 2);
    Files.write(notes, new byte[0]);
    Files.write(currentTask, new byte[0]);
    Scratch.delete(scratch.resolve(FORK_FILES));
    Files.createDirectory(scratch.resolve(FORK_FILES));
    Path job = scratch.resolve("job");
    AtomicFiles.writeInFolder(job, draft -> new ObjectMapper().writeValue(draft.toFile(), request));
    return job;
  }

  /** Returns outcomes by the cells' places in their list. */
  private Map<Integer, Outcome> runForks(List<Cell> cells, Options options, Path log)
      throws IOException {
    Map<Integer, Failure> failures = new TreeMap<>();
    RunResult forks = null;
    try (Watchdog watchdog = new Watchdog(settings.timeout(), currentTask)) {
      try {
        forks = new Runner(options).runSingle();
      } catch (RunnerException e) {
        failures.putAll(blame(cells, watchdog.overdue(), e));
      }
    }
    List<ForkRequest.Notes> written = ForkRequest.Notes.read(notes);
    for (ForkRequest.Notes each : written) {
      Optional.ofNullable(each.failure()).ifPresent(failure -> failures.put(each.task(), failure));
    }
    Map<Integer, Outcome> outcomes = new TreeMap<>();
    for (int task = 0; task < cells.size(); task++) {
      int number = task;
      Failure failure = failures.get(task);
      if (failure != null) {
        outcomes.put(task, new Outcome(failure.resultOf(cells.get(task), log), false));
      } else if (forks != null) {
        Measurement measured =
            Measurement.of(
                forks,
                SpanProfiler.prefix(task, cells.size()),
                written.stream().filter(each -> each.task() == number).toList());
        CellResult result = measured.result(cells.get(task), machine);
        outcomes.put(
            task, new Outcome(result, result.status() != Status.OK && measured.warmedUp()));
      }
    }
    return outcomes;
  }

  /**
   * Gives the end of a fork to the task that it had in hand, or to all if it was doing shared work.
   * A time-out also ends the cells that ask for a higher recall, since those take longer still.
   */
  private Map<Integer, Failure> blame(List<Cell> cells, Optional<String> overdue, RunnerException e)
      throws IOException {
    String task = overdue.isPresent() ? overdue.get() : Files.readString(currentTask);
    String seconds = Formats.number(settings.timeout().toMillis() / 1e3);
    Failure failure =
        overdue.isPresent()
            ? new Failure(Status.TIMEOUT, "a fork took over " + seconds + " s; raise --timeout")
            : Failure.of(e);
    Map<Integer, Failure> failures = new TreeMap<>();
    for (int i = 0; i < cells.size(); i++) {
      if (task.isEmpty()
          || i == Integer.parseInt(task)
          || (overdue.isPresent()
              && asksForMore(cells.get(i), cells.get(Integer.parseInt(task))))) {
        failures.put(i, failure);
      }
    }
    return failures;
  }

  private static boolean asksForMore(Cell cell, Cell than) {
    Map<String, String> own = cell.settings();
    Map<String, String> other = than.settings();
    String recall = own.remove(Parameter.RECALL.name());
    String otherRecall = other.remove(Parameter.RECALL.name());
    return recall != null
        && otherRecall != null
        && own.equals(other)
        && Double.parseDouble(recall) > Double.parseDouble(otherRecall);
  }

  private Options options(int position, Cell cell, Path job, int scale) {
    TimeValue iteration =
        settings
            .options()
            .getMeasurementTime()
            .orElse(TimeValue.milliseconds(CellBenchmark.ITERATION_MILLIS));
    return new OptionsBuilder()
        .parent(settings.options())
        .include(Pattern.quote(CellBenchmark.class.getName()))
        .param("cell", Formats.cell(cell))
        .param("job", job.toString())
        .forks(settings.forks())
        .measurementTime(new TimeValue(scale * iteration.getTime(), iteration.getTimeUnit()))
        .jvmArgsAppend(
            Stream.of(
                    settings.jvmArguments(),
                    DeviceParameters.jvmArguments(cell.params()),
                    List.of(Scratch.jvmArgument(scratch.resolve(FORK_FILES))))
                .flatMap(List::stream)
                .toArray(String[]::new))
        .addProfiler(SpanProfiler.class)
        .shouldFailOnError(true)
        .output(folder.cellFile("jmh", position, ".log").toString())
        .resultFormat(ResultFormatType.JSON)
        .result(folder.cellFile("jmh", position, ".json").toString())
        .build();
  }

  @Override
  public void close() throws IOException {
    Scratch.delete(scratch);
  }
}
