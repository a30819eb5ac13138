package dev.nearbench;

/**
 * Points in one backend's memory, made by {@link Backend#resident} and usable only there. An index
 * built from them shares that memory and stays valid after they are closed.
 */
public interface ResidentPoints extends Points, AutoCloseable {
  /** Releases the points. Further calls do nothing. */
  @Override
  void close();
}
