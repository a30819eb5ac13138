package dev.nearbench;

/**
 * Keys in one backend's memory, made by {@link Backend#resident(KeyArray)} and usable only there.
 * Like an array, they must not be used by one thread while another sorts them.
 */
public interface ResidentKeys extends KeyArray, AutoCloseable {
  /**
   * Copies the keys and values into wrapped Java arrays.
   *
   * @throws IllegalArgumentException if the target differs in type, size or having values
   */
  void copyTo(KeyArray target);

  /** Releases the keys. Further calls do nothing. */
  @Override
  void close();
}
