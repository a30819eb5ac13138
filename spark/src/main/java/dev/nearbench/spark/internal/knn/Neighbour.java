package dev.nearbench.spark.internal.knn;

import java.io.Serializable;

/** One row of a join's result. */
public record Neighbour(long query, int rank, long id, float distance) implements Serializable {}
