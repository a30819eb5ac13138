package dev.nearbench.cpu.internal;

import dev.nearbench.BackendOptions;
import dev.nearbench.BackendStatus;
import dev.nearbench.DeviceInfo;
import dev.nearbench.cpu.internal.knn.Tiles;
import dev.nearbench.internal.Workers;
import dev.nearbench.internal.backend.BackendProvider;
import dev.nearbench.internal.backend.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Provides a Java backend, which is always usable. */
public abstract class CpuProvider implements BackendProvider {
  private static final String PROCESSOR = processorName();
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private final String name;
  private final ToIntFunction<BackendOptions> threads;

  private CpuProvider(String name, ToIntFunction<BackendOptions> threads) {
    this.name = name;
    this.threads = threads;
  }

  /** Runs on the calling thread. */
  public static final class Serial extends CpuProvider {
    public Serial() {
      super("cpu-serial", options -> 1);
    }
  }

  /** Runs parallel streams in a pool of its own. */
  public static final class Parallel extends CpuProvider {
    public Parallel() {
      super("cpu-parallel", BackendOptions::threads);
    }
  }

  @Override
  public String family() {
    return name;
  }

  @Override
  public List<BackendStatus> probe() {
    return List.of(BackendStatus.of(name, describe(BackendOptions.defaults())));
  }

  @Override
  public Engines open(int ordinal, BackendOptions options) {
    if (Tiles.lacksVectorModule() && !WARNED.getAndSet(true)) {
      System.getLogger(CpuProvider.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "nearbench's CPU backends are running without SIMD, which makes brute force many times slower."
                  + " Start Java with --add-modules jdk.incubator.vector");
    }
    return new CpuEngines(
        describe(options),
        new Workers(threads.applyAsInt(options), options.listener()),
        new HeapMemory(options.memoryBytes()));
  }

  private DeviceInfo describe(BackendOptions options) {
    return new DeviceInfo(
        PROCESSOR,
        false,
        threads.applyAsInt(options),
        Runtime.getRuntime().maxMemory(),
        "Java " + Runtime.version() + ", " + Tiles.best().description());
  }

  private static String processorName() {
    String architecture = System.getProperty("os.arch") + " processor";
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(architecture);
    } catch (IOException e) {
      return System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", architecture);
    }
  }
}
