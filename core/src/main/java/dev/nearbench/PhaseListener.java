package dev.nearbench;

/**
 * Hears, on the calling thread, when the named steps of an algorithm begin and end. A phase may
 * occur many times in one call, and inside another. The backend is then in the middle of a call, so
 * a listener must not use it.
 */
public interface PhaseListener {
  /** The phase in which a kernel is compiled, or read from the cache, and loaded. */
  String COMPILE = "compile";

  /** Called when earlier work is complete and the phase's has not started. */
  void begin(String phase);

  /** Called when the phase's work is complete. */
  void end(String phase);

  /**
   * Called now and then while density peaks passes over all pairs, with the share of that pass that
   * is done, from 0 to 1. A phase may make several passes, and a short pass may not report.
   */
  default void progress(double share) {}
}
