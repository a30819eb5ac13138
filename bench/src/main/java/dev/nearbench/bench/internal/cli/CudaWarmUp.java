package dev.nearbench.bench.internal.cli;

import dev.nearbench.Backend;
import dev.nearbench.Backends;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Starts CUDA while a command parses its flags and reads its files, since each takes about half a
 * second. It holds the device's context, so the command's own backend opens at once. OpenCL is not
 * started so: its drivers take the JVM's signal handlers for a moment, which other threads must not
 * need.
 */
final class CudaWarmUp implements AutoCloseable {
  private static final Set<String> COMMANDS = Set.of("knn", "radius", "cluster", "kmeans");
  private static final String CUDA = "cuda";

  private final CompletableFuture<Optional<Backend>> opened;

  CudaWarmUp(List<String> arguments) {
    opened =
        mayUseCuda(arguments)
            ? CompletableFuture.supplyAsync(
                CudaWarmUp::open, task -> new Thread(task, "nearbench-warm-up").start())
            : CompletableFuture.completedFuture(Optional.empty());
  }

  /** Returns whether a command line asks for the first CUDA device, or leaves the choice open. */
  static boolean mayUseCuda(List<String> arguments) {
    return !arguments.isEmpty()
        && COMMANDS.contains(arguments.get(0))
        && Collections.disjoint(arguments, List.of("-h", "--help"))
        && (Collections.indexOfSubList(arguments, List.of("--backend", CUDA)) >= 0
            || arguments.stream().noneMatch(argument -> argument.startsWith("--backend")));
  }

  /**
   * Waits for the driver, which must not be starting when the process exits. The command meets any
   * failure again, and reports it.
   */
  @Override
  public void close() {
    opened.exceptionally(failure -> Optional.empty()).join().ifPresent(Backend::close);
  }

  private static Optional<Backend> open() {
    return Backends.status(CUDA).usable() ? Optional.of(Backends.open(CUDA)) : Optional.empty();
  }
}
