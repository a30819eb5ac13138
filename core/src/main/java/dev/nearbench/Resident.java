package dev.nearbench;

/**
 * A result that stays in a backend's memory until it is read.
 *
 * @param <T> the result as Java holds it
 */
public interface Resident<T> extends AutoCloseable {
  /** Copies the result to the Java heap. */
  T read();

  /** Releases the result. Further calls do nothing. */
  @Override
  void close();
}
