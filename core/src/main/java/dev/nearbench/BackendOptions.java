package dev.nearbench;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable settings for opening a backend. None of them changes an answer. */
public final class BackendOptions {
  private static final long LEAST_SCRATCH_BYTES = 1L << 20;

  private final int threads;
  private final long scratchBytes;
  private final boolean tensorCores;
  private final @Nullable PhaseListener listener;

  private BackendOptions(
      int threads, long scratchBytes, boolean tensorCores, @Nullable PhaseListener listener) {
    this.threads = threads;
    this.scratchBytes = scratchBytes;
    this.tensorCores = tensorCores;
    this.listener = listener;
  }

  /** Returns all processors, 2 GiB of scratch memory, tensor cores allowed and no listener. */
  public static BackendOptions defaults() {
    return new BackendOptions(Runtime.getRuntime().availableProcessors(), 2L << 30, true, null);
  }

  /**
   * Sets the size of {@code cpu-parallel}'s pool, from 1 to 32,767. With 1, a GPU's copying threads
   * never spin between transfers.
   */
  public BackendOptions withThreads(int count) {
    if (count < 1 || count > Short.MAX_VALUE) {
      throw new IllegalArgumentException("threads is " + count + "; use 1 to " + Short.MAX_VALUE);
    }
    return new BackendOptions(count, scratchBytes, tensorCores, listener);
  }

  /** Sets the device memory, at least 1 MiB, that a search may use beyond its input and output. */
  public BackendOptions withScratchBytes(long bytes) {
    if (bytes < LEAST_SCRATCH_BYTES) {
      throw new IllegalArgumentException("scratch is " + bytes + " bytes; use at least 1 MiB");
    }
    return new BackendOptions(threads, bytes, tensorCores, listener);
  }

  /** Sets whether NVIDIA's tensor cores may be used, or only the portable kernels. */
  public BackendOptions withTensorCores(boolean allowed) {
    return new BackendOptions(threads, scratchBytes, allowed, listener);
  }

  /** Sets who is told of phases. A GPU then waits for its queued work at each mark. */
  public BackendOptions withListener(PhaseListener phases) {
    return new BackendOptions(threads, scratchBytes, tensorCores, phases);
  }

  /** Returns the size of {@code cpu-parallel}'s pool. */
  public int threads() {
    return threads;
  }

  /** Returns the budget of scratch memory. */
  public long scratchBytes() {
    return scratchBytes;
  }

  /** Returns whether NVIDIA's tensor cores may be used. */
  public boolean tensorCores() {
    return tensorCores;
  }

  /** Returns who is told of phases. */
  public Optional<PhaseListener> listener() {
    return Optional.ofNullable(listener);
  }
}
