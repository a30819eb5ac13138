package dev.nearbench.conformance.internal.support;

/** What a case stresses, so that an unusual device's tests can choose the cases that matter. */
public enum Tag {
  /** Every algorithm once, on input small enough for an interpreter. */
  SMOKE,
  /** An index for few dimensions. */
  TREE,
  /** Kernels whose tiles and merges depend on the size of a work-group. */
  GROUP_SIZE,
  /** Distances of exactly zero, which a device that flushes subnormals must still get right. */
  ZERO_DISTANCE,
  /** Searches that a slow device must cut into several launches. */
  SLICED_LAUNCH
}
