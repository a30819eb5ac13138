package dev.nearbench.bench.internal.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.meter.Power;
import dev.nearbench.bench.internal.workload.Algorithm;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.reports.internal.model.Cell;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Span;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/**
 * Runs cells that share a build inside a forked JVM: compiles their kernels, warms up, makes the
 * timed calls, and then checks the outputs of the last ones.
 *
 * <p>A <em>round</em> builds and then calls every cell, in each scope. Once a build is found to be
 * slow, it is kept: later rounds only call the cells, and report the time that it took.
 */
final class ForkedCells {
  /**
   * A backend's first build pays for fresh memory and for code that is not yet compiled, so it must
   * be this much slower to be kept.
   */
  private static final int COLD_FACTOR = 10;

  private final ForkRequest request;
  private final ForkTasks tasks;
  private final Method method;
  private final Algorithm algorithm;
  private final boolean onDevice;
  private final Workload workload;
  private final BackendOptions options;
  private final Backend backend;
  private final double compileMs;
  private final boolean warmedUp;
  private final LoadMeter load;
  private final BetweenCallsGc gc = new BetweenCallsGc();

  /** The latest build's time, by whether it was resident. */
  private final Map<Boolean, Stopwatch> builds = new HashMap<>();

  private Workload.@Nullable Built built;
  private boolean kept;

  ForkedCells(ForkRequest request) throws IOException, ClassNotFoundException {
    ParentWatcher.endWith(request.harness());
    // JMH relays System.out to the user's terminal, but the process's own output to the log.
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(System.out);
    Catalog.loadPlugins(request.plugins().stream().map(Path::of).toList());
    WarmUp warmUp = WarmUp.ofThisJvm();
    this.request = request;
    tasks = new ForkTasks(request);
    Cell first = request.tasks().get(0).cell();
    method = first.method();
    algorithm = Catalog.algorithm(method.algorithm());
    onDevice = !BackendName.isJava(method.backend());
    workload = Catalog.familyOf(method.algorithm()).workload(first, new Inputs(request.seed()));
    options = DeviceParameters.options(method.threads(), method.params());
    backend = Backends.open(method.backend(), options);
    compileMs = onDevice && workload.maxRepeatedBuildMs() > 0 ? compile() : 0;
    long startMs = 0;
    if (Double.isFinite(workload.maxRepeatedBuildMs())) {
      // A long build, and tuning, must not use up the time for warming up.
      round(0);
      startMs = warmUp.clockMs().getAsLong();
    }
    warmedUp = warmUp.run(() -> round(0), startMs + request.warmUpMs());
    load = new LoadMeter();
  }

  /**
   * Runs a round, and returns its timed milliseconds.
   *
   * @param sliceMs how long each of several cells is called again and again
   */
  double round(double sliceMs) {
    boolean cold = builds.isEmpty();
    // The previous outputs go first, so that the heap never holds two sets.
    tasks.live().forEach(task -> task.outputs.clear());
    if (!kept) {
      closeBuilt();
    }
    gc.collectIfPiledUp();
    boolean twoScopes = onDevice && workload.hasResidentScope();
    DoubleAdder timedMs = new DoubleAdder();
    for (boolean resident : twoScopes ? List.of(true, false) : List.of(false)) {
      if (!kept) {
        closeBuilt();
        Stopwatch watch = new Stopwatch();
        built = workload.build(backend, resident, watch);
        builds.put(resident, watch);
      }
      List<String> scopes =
          twoScopes
              ? List.of(resident ? Span.RESIDENT : Span.END_TO_END)
              : List.of(Span.RESIDENT, Span.END_TO_END);
      double slice = tasks.areSeveral() ? sliceMs / (twoScopes ? 2 : 1) : 0;
      tasks.forEach(task -> timedMs.add(callFor(slice, task, resident, scopes)));
    }
    double buildMs = requireNonNull(builds.get(false)).totalMs();
    kept |= buildMs >= workload.maxRepeatedBuildMs() * (cold ? COLD_FACTOR : 1);
    return timedMs.sum() + (kept ? 0 : buildMs);
  }

  void finish() {
    Map<String, Double> shared = new TreeMap<>();
    load.otherLoad().ifPresent(share -> shared.put(CellResult.OTHER_LOAD, share));
    Optional<Gauges> gauges = StandardBackend.of(backend).gauges();
    gauges.ifPresent(each -> tasks.forEach(task -> meter(each, task)));
    // A rival's memory is its own, and unknown.
    gauges
        .map(Gauges::peakBytes)
        .filter(bytes -> bytes > 0)
        .ifPresent(bytes -> shared.put(CellResult.PEAK_BYTES, (double) bytes));
    requireNonNull(built)
        .closeAndMeasure()
        .ifPresent(bytes -> shared.put(CellResult.INDEX_BYTES, (double) bytes));
    tasks.forEach(
        task -> task.outputs.forEach(output -> task.measures.putAll(output.check(task.reference))));
    if (algorithm.marksPhases()) {
      timeSteps(onDevice ? 2 : 1, backend::close);
    }
    backend.close();
    workload.close();
    for (ForkTasks.Task task : tasks.live()) {
      task.measures.putAll(shared);
      new ForkRequest.Notes(task.number, warmedUp, compileMs, task.stepsMs, task.measures, null)
          .appendTo(Path.of(request.notes()));
    }
  }

  /**
   * Calls a cell until some time has passed, and returns the last call's time without the build.
   */
  private double callFor(
      double sliceMs, ForkTasks.Task task, boolean resident, List<String> scopes) {
    Stopwatch build = requireNonNull(builds.get(resident));
    for (long start = System.nanoTime(); ; gc.collectIfPiledUp()) {
      Stopwatch watch = build.copy();
      Workload.Output output =
          requireNonNull(built).call(task.cell, task.reference, resident, watch);
      for (String scope : scopes) {
        SpanProfiler.add(
            tasks.labelOf(task), scope, watch, task.cell.problem().batch().isPresent());
      }
      if ((System.nanoTime() - start) / 1e6 >= sliceMs) {
        task.outputs.add(output);
        return watch.totalMs() - build.totalMs();
      }
    }
  }

  private void closeBuilt() {
    if (built != null) {
      built.close();
      built = null;
    }
  }

  /** Reading the sensors can delay a call, so the calls that they watch are not the timed ones. */
  private void meter(Gauges gauges, ForkTasks.Task task) {
    task.measures.putAll(
        Power.measure(
            gauges,
            () -> {
              Stopwatch watch = new Stopwatch();
              if (!kept) {
                closeBuilt();
                built = workload.build(backend, false, watch);
              }
              requireNonNull(built).call(task.cell, task.reference, false, watch);
              return watch.totalMs();
            }));
    if (kept) {
      // The energy of a call includes its build, which is not repeated.
      task.measures.remove(CellResult.ENERGY);
    }
  }

  /**
   * Makes a first call of each cell, and returns the time that compiling or loading kernels took.
   */
  private double compile() {
    double total = timeSteps(1, () -> {});
    tasks.live().forEach(task -> task.stepsMs.clear());
    return total;
  }

  /**
   * Builds and calls each cell some times, and notes the time of each marked step in the last. A
   * listener makes a GPU wait at each mark, so these calls get a backend of their own.
   *
   * @param afterOpen runs once that backend is open, so that it can close another without the
   *     device being torn down
   * @return the time of compiling
   */
  private double timeSteps(int rounds, Runnable afterOpen) {
    StepTimer timer = new StepTimer();
    try (Backend listened = Backends.open(method.backend(), options.withListener(timer))) {
      afterOpen.run();
      for (int round = 0; round < rounds; round++) {
        Workload.Built index = workload.build(listened, onDevice, new Stopwatch());
        Map<String, Double> buildSteps = timer.take();
        tasks.forEach(
            task -> {
              index.call(task.cell, task.reference, onDevice, new Stopwatch());
              task.stepsMs.clear();
              task.stepsMs.putAll(buildSteps);
              timer.take().forEach((step, ms) -> task.stepsMs.merge(step, ms, Double::sum));
            });
        index.close();
      }
    }
    return timer.compileMs();
  }
}
