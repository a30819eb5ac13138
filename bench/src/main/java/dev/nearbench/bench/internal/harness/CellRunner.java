package dev.nearbench.bench.internal.harness;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.DeviceMemoryException;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.fork.CellBenchmark;
import dev.nearbench.bench.internal.fork.ForkRequest;
import dev.nearbench.bench.internal.fork.SpanProfiler;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.conformance.internal.support.WrongAnswerException;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Formats;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Problem;
import dev.nearbench.reports.internal.model.Status;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures one cell with a JMH runner of its own, so that a failure costs no other cell. */
final class CellRunner implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** An unsteady cell is retried in new forks, with iterations this many times as long. */
  private static final List<Integer> ITERATION_SCALES = List.of(1, 3, 9);

  private final RunFolder folder;
  private final JmhSettings settings;
  private final long seed;
  private final Machine machine;
  private final Path scratch;
  private final ReferenceFiles references;

  CellRunner(RunFolder folder, JmhSettings settings, Inputs inputs, Machine machine)
      throws IOException {
    this.folder = folder;
    this.machine = machine;
    this.settings = settings;
    seed = inputs.seed();
    scratch = Files.createDirectories(folder.path().resolve(".scratch").toAbsolutePath());
    references = new ReferenceFiles(inputs, scratch);
    // JMH's lock is one file for all users of a machine; the run's folder has a lock of its own.
    System.setProperty("jmh.ignoreLock", "true");
  }

  CellResult measure(int position, Cell cell) throws IOException {
    Path log = folder.cellFile("jmh", position, ".log");
    Files.createDirectories(log.toAbsolutePath().getParent());
    Path notes = scratch.resolve("notes-" + ProcessHandle.current().pid());
    Path job = scratch.resolve("job");
    try {
      ForkRequest request =
          new ForkRequest(
              cell,
              seed,
              references.of(cell).toString(),
              notes.toString(),
              settings.plugins().stream().map(jar -> jar.toAbsolutePath().toString()).toList(),
              ProcessHandle.current().pid(),
              settings.timeout().toMillis() / 2);
      AtomicFiles.writeInFolder(job, draft -> JSON.writeValue(draft.toFile(), request));
    } catch (OutOfMemoryError e) {
      return CellResult.hole(
          cell,
          Status.OUT_OF_MEMORY,
          "the reference does not fit the Java heap; raise -Xmx in JAVA_OPTS");
    }
    CellResult result = null;
    for (int scale : ITERATION_SCALES) {
      Files.write(notes, new byte[0]);
      try (Watchdog watchdog = new Watchdog(settings.timeout())) {
        try {
          RunResult forks = new Runner(options(position, cell, job, scale)).runSingle();
          Measurement measured =
              Measurement.of(
                  forks,
                  JSON.readerFor(ForkRequest.Notes.class)
                      .<ForkRequest.Notes>readValues(Files.readString(notes))
                      .readAll());
          result = measured.result(cell, machine);
          if (result.status() == Status.OK || !measured.warmedUp()) {
            break;
          }
        } catch (RunnerException e) {
          // If only the longer iterations ran out of time, the cell is still an unsteady one.
          return watchdog.fired()
              ? requireNonNullElse(result, timedOut(cell))
              : failed(cell, e, log);
        }
      }
    }
    return requireNonNull(result);
  }

  private CellResult timedOut(Cell cell) {
    return CellResult.hole(
        cell,
        Status.TIMEOUT,
        "a fork took over "
            + Formats.number(settings.timeout().toMillis() / 1e3)
            + " s; raise --timeout");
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
            Stream.concat(
                    settings.jvmArguments().stream(),
                    DeviceParameters.jvmArguments(cell.params()).stream())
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
    try (Stream<Path> files = Files.list(scratch)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(scratch);
  }

  /** Maps the exception that a fork threw to its cell's result. */
  private static CellResult failed(Cell cell, Throwable thrown, Path log) {
    List<Throwable> chain = chain(thrown).toList();
    for (Throwable cause : chain) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof WrongAnswerException) {
        return CellResult.hole(cell, Status.WRONG, message);
      } else if (cause instanceof DeviceMemoryException) {
        return CellResult.hole(cell, Status.OUT_OF_MEMORY, message);
      } else if (cause instanceof OutOfMemoryError) {
        return CellResult.hole(cell, Status.OUT_OF_MEMORY, "the Java heap is full; raise --heap");
      } else if (cause instanceof UnsupportedOperationException) {
        return CellResult.hole(cell, Status.UNSUPPORTED, message);
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    String reason =
        requireNonNullElse(root.getMessage(), root.toString()).lines().findFirst().orElse("");
    return CellResult.hole(cell, Status.FAILED, reason + "; see " + log);
  }

  /** JMH hands a fork's exceptions over as suppressed ones. */
  private static Stream<Throwable> chain(Throwable thrown) {
    return Stream.concat(
        Stream.of(thrown),
        Stream.concat(Stream.ofNullable(thrown.getCause()), Arrays.stream(thrown.getSuppressed()))
            .flatMap(CellRunner::chain));
  }

  /** The right answer to each problem, computed once and kept in a file for the forks. */
  private static final class ReferenceFiles {
    private final Inputs inputs;
    private final Path folder;
    private final Map<Problem, Path> files = new HashMap<>();

    ReferenceFiles(Inputs inputs, Path folder) {
      this.inputs = inputs;
      this.folder = folder;
    }

    Path of(Cell cell) throws IOException {
      Path file = files.get(cell.problem());
      if (file == null) {
        file = folder.resolve("reference-" + files.size());
        Serializable reference =
            Catalog.familyOf(cell.method().algorithm()).workload(cell, inputs).reference();
        AtomicFiles.writeInFolder(
            file,
            draft -> {
              try (ObjectOutputStream out =
                  new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                out.writeObject(reference);
              }
            });
        files.put(cell.problem(), file);
      }
      return file;
    }
  }
}
