package dev.nearbench;

import dev.nearbench.internal.graph.GraphLayout;

/** Immutable settings for {@link Backend#graph}. */
public final class GraphOptions {
  private static final GraphOptions DEFAULTS = new GraphOptions(32, 1);

  private final int degree;
  private final long seed;

  private GraphOptions(int degree, long seed) {
    this.degree = degree;
    this.seed = seed;
  }

  /** Returns the options of an index that is given none: a degree of 32, and the seed 1. */
  public static GraphOptions defaults() {
    return DEFAULTS;
  }

  /** Sets the edges of each point, from 2 to 128. More suit harder data and higher recalls. */
  public GraphOptions withDegree(int edges) {
    if (edges < 2 || edges > GraphLayout.MAX_DEGREE) {
      throw new IllegalArgumentException(
          "degree is " + edges + "; use 2 to " + GraphLayout.MAX_DEGREE);
    }
    return new GraphOptions(edges, seed);
  }

  /** Sets the seed of the build, which gives the same graph on every backend. */
  public GraphOptions withSeed(long other) {
    return new GraphOptions(degree, other);
  }

  /** Returns the edges of each point. */
  public int degree() {
    return degree;
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }
}
