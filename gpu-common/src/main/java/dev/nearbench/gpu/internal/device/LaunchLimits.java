package dev.nearbench.gpu.internal.device;

/**
 * What decides how much work one launch may hold.
 *
 * @param operationsPerSecond a cautious guess at the device's rate of float32 operations
 * @param residentThreads roughly the threads that it runs at once
 * @param watchdog whether the system may reset the device when a launch lasts a few seconds
 */
public record LaunchLimits(double operationsPerSecond, int residentThreads, boolean watchdog) {
  /** A multiprocessor has 64 or 128 float32 lanes, at over 1 GHz. */
  public static LaunchLimits nvidia(int multiprocessors, boolean watchdog) {
    return new LaunchLimits(5e10 * multiprocessors, 1024 * multiprocessors, watchdog);
  }

  /** Assumes the smallest compute unit in use, the 8-lane execution unit of Intel's GPUs. */
  public static LaunchLimits generic(int computeUnits, boolean watchdog) {
    return new LaunchLimits(4e9 * computeUnits, 256 * computeUnits, watchdog);
  }
}
