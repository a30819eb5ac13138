package dev.nearbench.spark.internal.peaks;

import java.io.Serializable;

/** One row of a clustering. */
public record Member(GraphPoint point, int cluster, boolean halo) implements Serializable {}
