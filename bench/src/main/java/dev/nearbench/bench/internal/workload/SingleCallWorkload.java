package dev.nearbench.bench.internal.workload;

import dev.nearbench.Backend;

/** The work of one cell, all of which is done again in every call. */
public interface SingleCallWorkload extends Workload {
  /** Does the work once. */
  Output run(Backend backend, boolean resident, Stopwatch watch);

  @Override
  default Built build(Backend backend, boolean resident, Stopwatch watch) {
    return (cell, reference, onBackend, callWatch) -> run(backend, onBackend, callWatch);
  }
}
