package dev.nearbench.bench.internal.workload;

/** The process of an outside method has ended, and its index is lost. */
public final class MethodStoppedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MethodStoppedException(String message) {
    super(message);
  }
}
