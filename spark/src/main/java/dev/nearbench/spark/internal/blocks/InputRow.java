package dev.nearbench.spark.internal.blocks;

/** A row as the user gave it. */
public interface InputRow {
  boolean hasId();

  long id();

  /** Returns the number of coordinates, which is 0 if there is no vector. */
  int dim();

  /** Returns a coordinate, or NaN if it is missing. */
  double at(int axis);
}
