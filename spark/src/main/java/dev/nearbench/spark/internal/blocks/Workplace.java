package dev.nearbench.spark.internal.blocks;

import dev.nearbench.Backend;

/** Where a task runs. */
public interface Workplace {
  Backend backend();

  /** Closes something when the task ends, since the streams that use it are read later. */
  <C extends AutoCloseable> C untilTaskEnds(C resource);
}
