package dev.nearbench.conformance.internal.support;

/** An implementation broke a contract. */
public final class WrongAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public WrongAnswerException(String message) {
    super(message);
  }
}
