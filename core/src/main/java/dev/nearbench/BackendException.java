package dev.nearbench;

/** A backend is missing, or its device failed. The message names the cause and the remedy. */
public class BackendException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public BackendException(String message) {
    super(message);
  }
}
