package dev.nearbench.cpu.internal.spatial;

/** A low-dimensional index, as searches see it. */
public interface Walkable {
  /** Returns every indexed row once. */
  Rows rows();

  Walk walk(Probe probe);
}
