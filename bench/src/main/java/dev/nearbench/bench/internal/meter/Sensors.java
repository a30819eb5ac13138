package dev.nearbench.bench.internal.meter;

/** A card's energy counter and clock. */
@FunctionalInterface
interface Sensors {
  /** The counter steps about every 100 ms. A value that the card lacks is 0. */
  record Reading(long nanos, long millijoules, long megahertz, boolean throttled) {}

  Reading read();
}
