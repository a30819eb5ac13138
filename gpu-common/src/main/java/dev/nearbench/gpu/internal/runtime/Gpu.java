package dev.nearbench.gpu.internal.runtime;

import dev.nearbench.BackendOptions;
import dev.nearbench.DeviceInfo;
import dev.nearbench.PhaseListener;
import dev.nearbench.gpu.internal.device.Device;
import dev.nearbench.gpu.internal.device.DeviceStream;
import dev.nearbench.gpu.internal.device.KernelSignature;
import dev.nearbench.gpu.internal.device.LaunchLimits;
import dev.nearbench.gpu.internal.device.Program;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.LongPages;
import dev.nearbench.internal.PendingResult;
import dev.nearbench.internal.Sizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * A device as algorithms see it: buffers, launches and copies on one stream. Calls into the library
 * take turns on it through {@link #exclusively}; only closing a {@link Buffer} needs no turn.
 */
public final class Gpu implements AutoCloseable {
  private final Device device;
  private final Device.Limits limits;
  private final LaunchLimits launchLimits;
  private final LaunchPacer pacer;
  private final Streams streams;
  private final GpuMemory memory;
  private final Transfers transfers;
  private final RowUploads rowUploads;
  private final SharedTurns sharedTurns = new SharedTurns();
  private final KernelCache cache = KernelCache.standard();
  private final Map<Program, Device.Kernels> loaded = new HashMap<>();
  private final Map<Program, Map<String, KernelSignature>> signatures = new HashMap<>();
  private final Map<Object, Program> fitted = new HashMap<>();
  private final Optional<PhaseListener> listener;

  /** Queues the work on {@code count} items from {@code first} on. */
  @FunctionalInterface
  public interface Slice {
    void queue(int first, int count);
  }

  /** Takes over the device, and closes it with itself. */
  public Gpu(Device device, BackendOptions options) {
    this.device = device;
    try {
      streams = new Streams(() -> device.openStream(this::kernels));
    } catch (RuntimeException e) {
      device.close();
      throw e;
    }

    limits = device.limits();
    launchLimits = device.launchLimits();
    pacer = new LaunchPacer(launchLimits, () -> stream().finish(), System::nanoTime);
    memory = new GpuMemory(device, options);
    transfers = new Transfers(device, options.spinningCopies());
    rowUploads = new RowUploads(this, device);
    listener = options.listener();
  }

  public DeviceInfo info() {
    return device.info();
  }

  public Optional<String> pciAddress() {
    return device.pciAddress();
  }

  public GpuMemory memory() {
    return memory;
  }

  public Device.Limits limits() {
    return limits;
  }

  /** Returns whether the system may reset the device when a launch lasts a few seconds. */
  public boolean hasWatchdog() {
    return launchLimits.watchdog();
  }

  /** Returns roughly the groups of a program that fill the device. */
  public int residentGroups(Program program) {
    return Sizes.ceilDiv(launchLimits.residentThreads(), program.threads());
  }

  /** Returns the float32 operations that are known to make a short launch. */
  public double operationsPerLaunch() {
    return pacer.sliceOperations();
  }

  /** Returns the memory that one call may use beyond its inputs and outputs. */
  public long scratchBytes() {
    return memory.scratchBytes();
  }

  public RowUploads rowUploads() {
    return rowUploads;
  }

  public SharedTurns sharedTurns() {
    return sharedTurns;
  }

  /** Runs one library call alone on the device, and waits for what it queued. */
  public synchronized <T> T exclusively(Supplier<T> call) {
    T result = call.get();
    stream().finish();
    pacer.deviceIsIdle();
    return result;
  }

  /** Like {@link #exclusively}, for a call with no result. Its buffers are released at its end. */
  public synchronized void withScratch(Consumer<Buffers> call) {
    try (Buffers scratch = new Buffers(this)) {
      call.accept(scratch);
      stream().finish();
      pacer.deviceIsIdle();
    }
  }

  /**
   * Like {@link #exclusively}, for a call whose result keeps buffers. It gets their owner, which is
   * released if the call or its queued work fails.
   */
  public <T> T buildOwned(Function<Buffers, T> call) {
    return new Buffers(this).build(owner -> exclusively(() -> call.apply(owner)));
  }

  /**
   * Like {@link #buildOwned}, for a query that gets its result's owner and its scratch, and returns
   * how to read the result.
   */
  public <T> PendingResult<T> pending(BiFunction<Buffers, Buffers, Supplier<T>> query) {
    return buildOwned(
        owner -> {
          try (Buffers scratch = new Buffers(this)) {
            Supplier<T> read = query.apply(owner, scratch);
            return new PendingResult<>(() -> exclusively(read), owner::close);
          }
        });
  }

  /** Runs a named step. If there is a phase listener, waits for the device before and after it. */
  public void phase(String name, Runnable step) {
    phaseOf(
        name,
        () -> {
          step.run();
          return step;
        });
  }

  /** Like {@link #phase}, for a step with a result. */
  public <T> T phaseOf(String name, Supplier<T> step) {
    mark(target -> target.begin(name));
    T result = step.get();
    mark(target -> target.end(name));
    return result;
  }

  /**
   * Queues some turns of work on several streams in rotation, and waits for them all. The pool's
   * reuse of memory is safe only within one stream, so a turn must release no buffer.
   */
  public void alternate(int streamCount, int turns, IntConsumer turn) {
    streams.alternate(streamCount, turns, turn);
  }

  DeviceStream stream() {
    return streams.current();
  }

  Streams streams() {
    return streams;
  }

  Transfers transfers() {
    return transfers;
  }

  public Buffer allocate(long bytes) {
    return memory.pool().take(bytes);
  }

  /** Queues the setting of a buffer's first 32-bit words. */
  public void fill(Buffer buffer, long words, int value) {
    if (words > 0) {
      stream().fill(buffer.memory(), words, value);
    }
  }

  /**
   * Queues a kernel. Arguments are {@link Buffer}, Integer, Long, Float or Double, and are checked
   * against its signature.
   */
  public void launch(Program program, String kernel, int groups, Object... arguments) {
    if (groups > 0) {
      List<Object> plain = new ArrayList<>(arguments.length);
      for (Object each : arguments) {
        plain.add(each instanceof Buffer buffer ? buffer.memory() : each);
      }
      Objects.requireNonNull(
              signatures.computeIfAbsent(program, KernelSignature::allOf).get(kernel), kernel)
          .check(plain);
      kernels(program).launch(stream(), kernel, groups, plain);
    }
  }

  /** Queues a kernel with at least one thread for each item. */
  public void launchOver(Program program, String kernel, long items, Object... arguments) {
    launch(program, kernel, Sizes.ceilDiv(items, program.threads()), arguments);
  }

  /**
   * Like {@link #launchOver}, in {@link #widened} groups, for a kernel that takes any size of
   * group. Starting small groups would take longer than a light kernel's work.
   */
  public void launchEach(Program program, String kernel, long items, Object... arguments) {
    launchOver(widened(program), kernel, items, arguments);
  }

  /** Returns a program with the size of group that is usual on this device. */
  public Program widened(Program program) {
    return fit(limit -> program.withThreads(Program.usualGroup(limit)));
  }

  /**
   * Returns a program in the largest groups that its kernels can have on this device. The smallest
   * are tried whatever the driver says: Mesa 22 gives 32 as the limit of every kernel.
   *
   * @param tuning gives the program for a limit on the size of a group
   */
  public Program fit(IntFunction<Program> tuning) {
    Program program = tuning.apply(limits.groupSize());
    while (!kernels(program).fit() && program.threads() > Program.SMALL_GROUP) {
      program = tuning.apply(program.threads() - 1);
    }
    return program;
  }

  /**
   * Remembers a choice of program under a key. Making it again would take a short call longer than
   * its first kernels do, while Java's code is cold.
   */
  public Program remembered(Object key, Supplier<Program> choice) {
    return fitted.computeIfAbsent(key, unused -> choice.get());
  }

  /**
   * Queues work that could last long, in slices that do not. An interrupt ends it between slices,
   * so it must change nothing that outlives a failed call.
   *
   * @param operationsEach an estimate of an item's float32 operations, better too high than too low
   */
  public void inSlices(int items, double operationsEach, Slice slice) {
    pacer.run(items, 1, operationsEach, slice);
  }

  /** Does as {@link #inSlices(int, double, Slice)}, with no slice longer than {@code maxItems}. */
  public void inBatches(int items, int maxItems, double operationsEach, Slice slice) {
    pacer.runInBatches(items, maxItems, operationsEach, slice);
  }

  /** Slices the groups of one launch in the same way, with enough in each to fill the device. */
  public void inSlices(Program program, int groups, double operationsEach, Slice slice) {
    pacer.run(groups, residentGroups(program), operationsEach, slice);
  }

  /** Tells the listener how much of a pass over all pairs is done. */
  public void progress(double share) {
    listener.ifPresent(target -> target.progress(share));
  }

  /**
   * Queues a copy of part of an array of int, long, float or double to the start of a buffer. The
   * array may be changed as soon as this returns.
   */
  public void upload(Object array, int offset, int count, Buffer to) {
    transfers.upload(stream(), count, List.of(Transfers.Column.of(array, offset, to)));
  }

  /** Uploads keys and values in one pipeline, so that their copies overlap. */
  public void upload(Object keys, int[] values, int count, Buffer keysTo, Buffer valuesTo) {
    transfers.upload(
        stream(),
        count,
        List.of(Transfers.Column.of(keys, 0, keysTo), Transfers.Column.of(values, 0, valuesTo)));
  }

  /** Copies the start of a buffer into part of an array of int, long, float or double. */
  public void download(Buffer from, Object array, int offset, int count) {
    transfers.download(
        stream(), from.memory(), 0, count, HeapCopies.width(array), HeapCopies.into(array, offset));
  }

  /** Copies floats from any place in a buffer into part of an array. */
  public void download(Buffer from, long firstWord, float[] array, int offset, int count) {
    transfers.download(
        stream(),
        from.memory(),
        firstWord * Float.BYTES,
        count,
        Float.BYTES,
        HeapCopies.into(array, offset));
  }

  /** Copies the start of a buffer into part of a result. */
  public void download(Buffer from, LongPages pages, int offset, int count) {
    transfers.download(stream(), from.memory(), count, pages, offset);
  }

  /** Downloads the buffer that {@code work} fills, and allocates the pages while that runs. */
  public void download(Supplier<Buffer> work, LongPages pages, int offset, int count) {
    transfers.download(stream(), () -> work.get().memory(), count, pages, offset);
  }

  public LongPages readPages(Buffer from, int count) {
    LongPages to = LongPages.unfilled(count);
    download(from, to, 0, count);
    return to;
  }

  public float[] readFloats(Buffer from, long firstWord, int count) {
    float[] to = new float[count];
    download(from, firstWord, to, 0, count);
    return to;
  }

  public int[] readInts(Buffer from, int count) {
    int[] to = new int[count];
    download(from, to, 0, count);
    return to;
  }

  public long[] readLongs(Buffer from, int count) {
    long[] to = new long[count];
    download(from, to, 0, count);
    return to;
  }

  /** Returns a buffer's first 32-bit word. */
  public int readInt(Buffer from) {
    return readInts(from, 1)[0];
  }

  @Override
  public synchronized void close() {
    try (device) {
      memory.pool().close();
    }
  }

  private Device.Kernels kernels(Program program) {
    Device.Kernels kernels = loaded.get(program);
    if (kernels != null) {
      return kernels;
    }

    phase(
        PhaseListener.COMPILE,
        () ->
            loaded.put(
                program,
                cache.load(program, device.compiler(), binary -> device.load(program, binary))));
    return Objects.requireNonNull(loaded.get(program));
  }

  private synchronized void mark(Consumer<PhaseListener> mark) {
    if (listener.isPresent()) {
      stream().finish();
      mark.accept(listener.get());
    }
  }
}
