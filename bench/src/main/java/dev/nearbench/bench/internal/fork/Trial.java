package dev.nearbench.bench.internal.fork;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearbench.Backend;
import dev.nearbench.BackendOptions;
import dev.nearbench.Backends;
import dev.nearbench.PhaseListener;
import dev.nearbench.bench.internal.Catalog;
import dev.nearbench.bench.internal.data.Inputs;
import dev.nearbench.bench.internal.meter.Power;
import dev.nearbench.bench.internal.workload.DeviceParameters;
import dev.nearbench.bench.internal.workload.Stopwatch;
import dev.nearbench.bench.internal.workload.Workload;
import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.backend.BackendName;
import dev.nearbench.internal.backend.Gauges;
import dev.nearbench.internal.backend.StandardBackend;
import dev.nearbench.reports.internal.model.CellResult;
import dev.nearbench.reports.internal.model.Method;
import dev.nearbench.reports.internal.model.Span;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One fork's life with a cell: compile, call many times, then check what the last calls gave. */
final class Trial {
  private final Job job;
  private final Method method;
  private final boolean onDevice;
  private final Workload workload;
  private final BackendOptions options;
  private final Backend backend;
  private final double compileMs;
  private final boolean warmedUp;
  private final LoadMeter load;
  private final BetweenCallsGc garbage = new BetweenCallsGc();
  private List<Workload.Output> outputs = List.of();
  private double callMs;

  Trial(Job job) throws IOException {
    ParentWatcher.endWith(job.harness());
    Catalog.plug(job.plugins().stream().map(Path::of).toList());
    WarmUp warmUp = WarmUp.ofThisJvm();
    this.job = job;
    method = job.cell().method();
    onDevice = !BackendName.isJava(method.backend());
    workload = Catalog.familyOf(method.algorithm()).workload(job.cell(), new Inputs(job.seed()));
    options = DeviceParameters.options(method.threads(), method.params());
    backend = Backends.open(method.backend(), options);
    compileMs = onDevice ? listen(1, () -> {}).getOrDefault(PhaseListener.COMPILE, 0.0) : 0;
    warmedUp =
        warmUp.run(
            () -> {
              call();
              return callMs;
            },
            job.warmUpDeadlineMs());
    load = new LoadMeter();
  }

  void call() {
    // The previous outputs go first, so that the heap never holds two sets.
    outputs = List.of();
    callMs = 0;
    garbage.collectIfPiledUp();
    outputs =
        onDevice && workload.hasResidentScope()
            ? List.of(timed(true, Span.RESIDENT), timed(false, Span.END_TO_END))
            : List.of(timed(false, Span.RESIDENT, Span.END_TO_END));
  }

  void finish() throws IOException, ClassNotFoundException {
    Map<String, Double> measures = new TreeMap<>();
    load.otherLoad().ifPresent(share -> measures.put(CellResult.OTHER_LOAD, share));
    StandardBackend.of(backend).gauges().map(this::meter).ifPresent(measures::putAll);
    Serializable reference;
    try (ObjectInputStream in =
        new ObjectInputStream(
            new BufferedInputStream(Files.newInputStream(Path.of(job.reference()))))) {
      reference = (Serializable) in.readObject();
    }
    outputs.forEach(output -> measures.putAll(output.check(reference)));
    boolean marked = Catalog.algorithm(method.algorithm()).steps();
    Map<String, Double> steps = marked ? listen(onDevice ? 2 : 1, backend::close) : Map.of();
    backend.close();
    workload.close();
    Job.Notes notes = new Job.Notes(warmedUp, compileMs, steps, measures);
    Path file = Path.of(job.notes());
    try {
      Files.writeString(
          file, new ObjectMapper().writeValueAsString(notes) + "\n", StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw AtomicFiles.naming(file, e);
    }
  }

  /** Reading the sensors can delay a call, so the calls that they watch are not the timed ones. */
  private Map<String, Double> meter(Gauges gauges) {
    Map<String, Double> measures =
        new TreeMap<>(
            Power.measure(
                gauges,
                () -> {
                  Stopwatch watch = new Stopwatch();
                  workload.run(backend, false, watch);
                  return watch.totalMs();
                }));
    // A rival's memory is its own, and unknown.
    if (gauges.peakBytes() > 0) {
      measures.put(CellResult.PEAK_BYTES, (double) gauges.peakBytes());
    }
    return measures;
  }

  private Workload.Output timed(boolean resident, String... scopes) {
    Stopwatch watch = new Stopwatch();
    Workload.Output output = workload.run(backend, resident, watch);
    callMs += watch.totalMs();
    for (String scope : scopes) {
      watch.phasesMs().forEach((phase, millis) -> SpanProfiler.add(new Span(phase, scope), millis));
    }
    return output;
  }

  /**
   * Returns the marked phases of the last of some calls. A listener makes a GPU wait at each mark,
   * so it gets a backend of its own and never slows the measured one.
   *
   * @param first runs once that backend is open, so that closing another leaves the device set up
   */
  private Map<String, Double> listen(int calls, Runnable first) {
    StepTimer timer = new StepTimer();
    Map<String, Double> last = Map.of();
    try (Backend listened = Backends.open(method.backend(), options.withListener(timer))) {
      first.run();
      for (int call = 0; call < calls; call++) {
        workload.run(listened, onDevice, new Stopwatch());
        last = timer.take();
      }
    }
    return last;
  }
}
