package dev.nearbench.internal;

/**
 * A refusal of valid work that a device cannot do correctly, for a reason that the manual lists.
 * The conformance suite counts it apart from failures.
 */
public final class DeviceLimitException extends UnsupportedOperationException {
  private static final long serialVersionUID = 1;

  public DeviceLimitException(String message) {
    super(message);
  }
}
