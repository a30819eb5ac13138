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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a cell inside a forked JVM: compiles its kernels, warms up, makes the timed calls, and then
 * checks the outputs of the last one.
 */
final class ForkedCell {
  private final ForkRequest request;
  private final Method method;
  private final boolean onDevice;
  private final Workload workload;
  private final BackendOptions options;
  private final Backend backend;
  private final double compileMs;
  private final boolean warmedUp;
  private final LoadMeter load;
  private final BetweenCallsGc gc = new BetweenCallsGc();
  private List<Workload.Output> outputs = List.of();
  private double callMs;

  ForkedCell(ForkRequest request) throws IOException {
    ParentWatcher.endWith(request.harness());
    Catalog.loadPlugins(request.plugins().stream().map(Path::of).toList());
    WarmUp warmUp = WarmUp.ofThisJvm();
    this.request = request;
    method = request.cell().method();
    onDevice = !BackendName.isJava(method.backend());
    workload =
        Catalog.familyOf(method.algorithm()).workload(request.cell(), new Inputs(request.seed()));
    options = DeviceParameters.options(method.threads(), method.params());
    backend = Backends.open(method.backend(), options);
    compileMs = onDevice ? timePhases(1, () -> {}).getOrDefault(PhaseListener.COMPILE, 0.0) : 0;
    warmedUp =
        warmUp.run(
            () -> {
              call();
              return callMs;
            },
            request.warmUpDeadlineMs());
    load = new LoadMeter();
  }

  void call() {
    // The previous outputs go first, so that the heap never holds two sets.
    outputs = List.of();
    callMs = 0;
    gc.collectIfPiledUp();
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
            new BufferedInputStream(Files.newInputStream(Path.of(request.reference()))))) {
      reference = (Serializable) in.readObject();
    }
    outputs.forEach(output -> measures.putAll(output.check(reference)));
    boolean marked = Catalog.algorithm(method.algorithm()).marksPhases();
    Map<String, Double> steps = marked ? timePhases(onDevice ? 2 : 1, backend::close) : Map.of();
    backend.close();
    workload.close();
    ForkRequest.Notes notes = new ForkRequest.Notes(warmedUp, compileMs, steps, measures);
    Path file = Path.of(request.notes());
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
   * Makes some calls, and returns the time of each marked phase in the last. A listener makes a GPU
   * wait at each mark, so these calls get a backend of their own.
   *
   * @param afterOpen runs once that backend is open, so that it can close another without the
   *     device being torn down
   */
  private Map<String, Double> timePhases(int calls, Runnable afterOpen) {
    StepTimer timer = new StepTimer();
    Map<String, Double> last = Map.of();
    try (Backend listened = Backends.open(method.backend(), options.withListener(timer))) {
      afterOpen.run();
      for (int call = 0; call < calls; call++) {
        workload.run(listened, onDevice, new Stopwatch());
        last = timer.take();
      }
    }
    return last;
  }

  /** Adds up the time of the phases that a backend marks. */
  private static final class StepTimer implements PhaseListener {
    private final Map<String, Double> elapsedMs = new LinkedHashMap<>();
    private final Deque<Long> starts = new ArrayDeque<>();

    @Override
    public void begin(String phase) {
      starts.push(System.nanoTime());
    }

    @Override
    public void end(String phase) {
      elapsedMs.merge(phase, (System.nanoTime() - starts.pop()) / 1e6, Double::sum);
    }

    /** Returns the times so far, and starts again from nothing. */
    Map<String, Double> take() {
      Map<String, Double> taken = new LinkedHashMap<>(elapsedMs);
      elapsedMs.clear();
      return taken;
    }
  }

  /** Ends a fork whose harness was killed, so that it does not go on holding the device. */
  private static final class ParentWatcher {
    private static final long POLL_MILLIS = 200;

    private ParentWatcher() {}

    /** Polls the parent's id, not the harness's liveness: a dead harness may linger as a zombie. */
    static void endWith(long harness) {
      Thread watcher =
          new Thread(
              () -> {
                while (ProcessHandle.current()
                    .parent()
                    .filter(parent -> parent.pid() == harness && parent.isAlive())
                    .isPresent()) {
                  LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
                }
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                Runtime.getRuntime().halt(1);
              });
      watcher.setDaemon(true);
      watcher.start();
    }
  }
}
