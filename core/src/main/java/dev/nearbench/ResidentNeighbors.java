package dev.nearbench;

/** A complete search result that stays in the backend's memory until it is read. */
public interface ResidentNeighbors extends AutoCloseable {
  /** Brings the result to the Java heap, where it outlives this object and the backend. */
  Neighbors read();

  /** Releases the result. Further calls do nothing. */
  @Override
  void close();
}
