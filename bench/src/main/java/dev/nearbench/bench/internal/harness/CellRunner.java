package dev.nearbench.bench.internal.harness;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.fork.CellBenchmark;
import dev.nearbench.bench.internal.fork.Job;
import dev.nearbench.bench.internal.fork.SpanProfiler;
import dev.nearbench.bench.internal.meter.Ceilings;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Work;
import dev.nearbench.reports.internal.files.RunFolder;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Estimate;
import dev.nearbench.reports.internal.model.Machine;
import dev.nearbench.reports.internal.model.Span;
import dev.nearbench.reports.internal.model.Status;
import dev.nearbench.reports.internal.model.Timing;
import dev.nearbench.reports.internal.model.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Measures one cell with a JMH runner of its own, so that a failure costs no other cell. */
final class CellRunner implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> PHASE_ORDER =
      List.of(Span.BUILD, Span.INSERT, Span.QUERY, Span.GRAPH, Span.ASSIGN, Span.TOTAL);

  private final RunFolder folder;
  private final JmhSettings settings;
  private final long seed;
  private final Machine machine;
  private final Path scratch;
  private final References references;

  CellRunner(RunFolder folder, JmhSettings settings, Inputs inputs, Machine machine)
      throws IOException {
    this.folder = folder;
    this.machine = machine;
    this.settings = settings;
    seed = inputs.seed();
    scratch = Files.createDirectories(folder.path().resolve(".scratch").toAbsolutePath());
    references = new References(inputs, scratch);
    // JMH's lock is one file for all users of a machine; the run's folder has a lock of its own.
    System.setProperty("jmh.ignoreLock", "true");
  }

  CellResult measure(int position, Cell cell) throws IOException {
    Path log = folder.cellFile("jmh", position, ".log");
    Files.createDirectories(log.toAbsolutePath().getParent());
    Path notes =
        Files.write(scratch.resolve("notes-" + ProcessHandle.current().pid()), new byte[0]);
    Path job = scratch.resolve("job");
    try {
      JSON.writeValue(
          job.toFile(),
          new Job(
              cell,
              seed,
              references.of(cell).toString(),
              notes.toString(),
              settings.plugins().stream().map(jar -> jar.toAbsolutePath().toString()).toList(),
              ProcessHandle.current().pid()));
    } catch (OutOfMemoryError e) {
      return CellResult.hole(
          cell,
          Status.OUT_OF_MEMORY,
          "the reference does not fit the Java heap; raise -Xmx in JAVA_OPTS");
    }
    Options options =
        new OptionsBuilder()
            .parent(settings.options())
            .include(Pattern.quote(CellBenchmark.class.getName()))
            .param("cell", Words.cell(cell))
            .param("job", job.toString())
            .forks(settings.forks())
            .jvmArgsAppend(
                Stream.concat(
                        settings.jvmArguments().stream(),
                        DeviceParameters.jvmArguments(cell.params()).stream())
                    .toArray(String[]::new))
            .addProfiler(SpanProfiler.class)
            .shouldFailOnError(true)
            .output(log.toString())
            .resultFormat(ResultFormatType.JSON)
            .result(folder.cellFile("jmh", position, ".json").toString())
            .build();
    try (Watchdog watchdog = new Watchdog(settings.timeout())) {
      try {
        return measured(cell, new Runner(options).runSingle(), notes);
      } catch (RunnerException e) {
        return watchdog.fired()
            ? CellResult.hole(
                cell,
                Status.TIMEOUT,
                "a fork took over "
                    + Words.number(settings.timeout().toMillis() / 1e3)
                    + " s; raise --timeout")
            : Failures.of(cell, e, log);
      }
    }
  }

  private CellResult measured(Cell cell, RunResult result, Path notesFile) throws IOException {
    List<Job.Notes> notes =
        JSON.readerFor(Job.Notes.class)
            .<Job.Notes>readValues(Files.readString(notesFile))
            .readAll();
    List<Timing> timings = new ArrayList<>();
    for (String label : result.getSecondaryResults().keySet()) {
      SpanProfiler.spanOf(label)
          .ifPresent(
              span ->
                  timings.add(
                      new Timing(
                          span,
                          result.getBenchmarkResults().stream()
                              .map(fork -> iterations(fork, label))
                              .toList())));
    }
    timings.sort(
        comparing((Timing timing) -> timing.span().scope())
            .reversed()
            .thenComparing(timing -> PHASE_ORDER.indexOf(timing.span().phase())));
    for (String step : notes.get(0).stepsMs().keySet()) {
      timings.add(
          new Timing(
              new Span(step, Span.RESIDENT),
              notes.stream()
                  .map(fork -> List.of(fork.stepsMs().getOrDefault(step, 0.0)))
                  .toList()));
    }
    Map<String, Double> measures = measures(cell, notes, timings);
    Double recall = measures.remove(CellResult.RECALL);
    // Later forks find the kernels in the cache, so the first one's compile time is the whole cost.
    return new CellResult(
        cell, Status.OK, "", true, timings, notes.get(0).compileMs(), recall, measures);
  }

  /** Returns the median of each measure over the forks, and the share of the device's ceiling. */
  private Map<String, Double> measures(Cell cell, List<Job.Notes> notes, List<Timing> timings) {
    Map<String, Double> measures =
        notes.stream()
            .flatMap(fork -> fork.measures().entrySet().stream())
            .collect(
                Collectors.groupingBy(
                    Map.Entry::getKey,
                    TreeMap::new,
                    Collectors.mapping(
                        Map.Entry::getValue,
                        Collectors.collectingAndThen(
                            Collectors.toList(), forks -> Estimate.of(forks).median()))));
    Work work = Catalog.familyOf(cell.method().algorithm()).work(cell);
    Ceilings.floorMs(
            work,
            machine.device(cell.method().backend()).map(Machine.Device::rates).orElse(Map.of()))
        .ifPresent(
            floor ->
                timings.stream()
                    .filter(timing -> timing.span().equals(new Span(Span.TOTAL, Span.RESIDENT)))
                    .forEach(
                        total ->
                            measures.put(
                                CellResult.CEILING_SHARE, floor / total.estimate().median())));
    return measures;
  }

  private static List<Double> iterations(BenchmarkResult fork, String label) {
    return fork.getIterationResults().stream()
        .map(iteration -> requireNonNull(iteration.getSecondaryResults().get(label)).getScore())
        .toList();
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
}
