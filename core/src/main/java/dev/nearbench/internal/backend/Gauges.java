package dev.nearbench.internal.backend;

import java.util.Optional;

/** A device's microbenchmarks and memory counters, for the harness. The Java backends have none. */
public interface Gauges {

  /** Work that does nothing but reach one of a device's limits. */
  enum Microbenchmark {
    /** Bytes read and written in the device's memory. */
    COPY,
    /** Bytes from a Java array. */
    UPLOAD,
    /** Bytes into a Java array. */
    DOWNLOAD,
    /** Launches of a kernel that has next to nothing to do. */
    LAUNCH,
    /** Multiply-adds in float32. */
    MULTIPLY,
    /** Multiply-adds in half precision, on tensor cores. */
    TENSOR
  }

  /** Times a call that does an amount of work, as often as it likes. */
  @FunctionalInterface
  interface Timer {
    void time(Microbenchmark probe, double amount, Runnable call);
  }

  /** Passes each microbenchmark that the device supports to a timer. */
  void probe(Timer timer);

  /** Returns the device memory that is in use. */
  long usedBytes();

  /** Returns the most device memory that has been in use at once, inputs and outputs included. */
  long peakBytes();

  /** Returns an NVIDIA card's place on the bus, as {@code domain:bus:device.function}. */
  Optional<String> pciAddress();
}
