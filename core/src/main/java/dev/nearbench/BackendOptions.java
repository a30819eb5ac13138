package dev.nearbench;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable settings for opening a backend. None of them changes an exact answer. */
public final class BackendOptions {
  private static final long MIN_SCRATCH_BYTES = 1L << 20;
  private static final long MIN_MEMORY_BYTES = 8L << 20;

  private final int threads;
  private final long scratchBytes;
  private final long memoryBytes;
  private final boolean tensorCores;
  private final boolean spinningCopies;
  private final @Nullable PhaseListener listener;

  private BackendOptions(
      int threads,
      long scratchBytes,
      long memoryBytes,
      boolean tensorCores,
      boolean spinningCopies,
      @Nullable PhaseListener listener) {
    this.threads = threads;
    this.scratchBytes = scratchBytes;
    this.memoryBytes = memoryBytes;
    this.tensorCores = tensorCores;
    this.spinningCopies = spinningCopies;
    this.listener = listener;
  }

  /**
   * Returns all processors, all of each device, 2 GiB of scratch memory, tensor cores allowed, no
   * spinning and no listener.
   */
  public static BackendOptions defaults() {
    return new BackendOptions(
        Runtime.getRuntime().availableProcessors(), 2L << 30, Long.MAX_VALUE, true, false, null);
  }

  /** Sets the size of {@code cpu-parallel}'s pool, from 1 to 32,767. */
  public BackendOptions withThreads(int count) {
    if (count < 1 || count > Short.MAX_VALUE) {
      throw new IllegalArgumentException("threads is " + count + "; use 1 to " + Short.MAX_VALUE);
    }
    return new BackendOptions(
        count, scratchBytes, memoryBytes, tensorCores, spinningCopies, listener);
  }

  /** Sets the device memory, at least 1 MiB, that a search may use beyond its input and output. */
  public BackendOptions withScratchBytes(long bytes) {
    if (bytes < MIN_SCRATCH_BYTES) {
      throw new IllegalArgumentException("scratch is " + bytes + " bytes; use at least 1 MiB");
    }
    return new BackendOptions(threads, bytes, memoryBytes, tensorCores, spinningCopies, listener);
  }

  /**
   * Sets the most memory, at least 8 MiB, that the backend's buffers take on each device. An index
   * that needs more streams its points from the host. On a Java backend it limits each index.
   */
  public BackendOptions withMemoryBytes(long bytes) {
    if (bytes < MIN_MEMORY_BYTES) {
      throw new IllegalArgumentException(
          "the device's memory is " + bytes + " bytes; use at least 8 MiB");
    }
    return new BackendOptions(threads, scratchBytes, bytes, tensorCores, spinningCopies, listener);
  }

  /** Sets whether NVIDIA's tensor cores may be used, or only the portable kernels. */
  public BackendOptions withTensorCores(boolean allowed) {
    return new BackendOptions(
        threads, scratchBytes, memoryBytes, allowed, spinningCopies, listener);
  }

  /**
   * Sets whether the threads that copy to and from a GPU spin for 10 ms after each copy. That
   * shortens a run of small transfers, and keeps up to 15 cores busy meanwhile.
   */
  public BackendOptions withSpinningCopies(boolean spinning) {
    return new BackendOptions(threads, scratchBytes, memoryBytes, tensorCores, spinning, listener);
  }

  /** Sets who is told of phases. A GPU then waits for its queued work at each mark. */
  public BackendOptions withListener(PhaseListener phases) {
    return new BackendOptions(
        threads, scratchBytes, memoryBytes, tensorCores, spinningCopies, phases);
  }

  /** Returns the size of {@code cpu-parallel}'s pool. */
  public int threads() {
    return threads;
  }

  /** Returns the budget of scratch memory. */
  public long scratchBytes() {
    return scratchBytes;
  }

  /** Returns the limit on each device's memory, which is {@link Long#MAX_VALUE} if none is set. */
  public long memoryBytes() {
    return memoryBytes;
  }

  /** Returns whether NVIDIA's tensor cores may be used. */
  public boolean tensorCores() {
    return tensorCores;
  }

  /** Returns whether copy threads spin between transfers. */
  public boolean spinningCopies() {
    return spinningCopies;
  }

  /** Returns who is told of phases. */
  public Optional<PhaseListener> listener() {
    return Optional.ofNullable(listener);
  }

  BackendOptions withoutListener() {
    return new BackendOptions(
        threads, scratchBytes, memoryBytes, tensorCores, spinningCopies, null);
  }
}
