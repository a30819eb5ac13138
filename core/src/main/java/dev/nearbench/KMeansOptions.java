package dev.nearbench;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Immutable settings for {@link Backend#kMeans}. */
public final class KMeansOptions {
  private static final int DEFAULT_ITERATIONS = 300;

  private final int clusters;
  private final int iterations;
  private final long seed;
  private final Metric metric;
  private final @Nullable Points start;

  private KMeansOptions(
      int clusters, int iterations, long seed, Metric metric, @Nullable Points start) {
    if (clusters < 1) {
      throw new IllegalArgumentException("clusters is " + clusters + "; use 1 or more");
    }
    if (iterations < 0) {
      throw new IllegalArgumentException("iterations is " + iterations + "; use 0 or more");
    }
    if (!List.of(Metric.L2, Metric.COSINE, Metric.HAVERSINE).contains(metric)) {
      throw new IllegalArgumentException(
          "k-means takes the metric l2, cosine or haversine, not " + metric);
    }
    this.clusters = clusters;
    this.iterations = iterations;
    this.seed = seed;
    this.metric = metric;
    this.start = start;
  }

  /** Returns the options for some clusters in L2, with up to 300 iterations and the seed 1. */
  public static KMeansOptions of(int clusters) {
    return new KMeansOptions(clusters, DEFAULT_ITERATIONS, 1, Metric.L2, null);
  }

  /** Does the same, with given starting centres in place of seeded ones. They are copied. */
  public static KMeansOptions startingFrom(Points centres) {
    Points copy = Points.of(centres.toDoubleArray(), centres.dim());
    return new KMeansOptions(centres.size(), DEFAULT_ITERATIONS, 1, Metric.L2, copy);
  }

  /**
   * Limits the times that the centres are moved. With 0, the points only join the starting centres.
   */
  public KMeansOptions withIterations(int limit) {
    return new KMeansOptions(clusters, limit, seed, metric, start);
  }

  /**
   * Sets the seed of the starting centres, and of those that replace the centres of empty clusters.
   */
  public KMeansOptions withSeed(long other) {
    return new KMeansOptions(clusters, iterations, other, metric, start);
  }

  /** Chooses L2, or the cosine or haversine, for which the centres are kept on the sphere. */
  public KMeansOptions withMetric(Metric other) {
    return new KMeansOptions(clusters, iterations, seed, other, start);
  }

  /** Returns the number of clusters. */
  public int clusters() {
    return clusters;
  }

  /** Returns the most times that the centres are moved. */
  public int iterations() {
    return iterations;
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }

  /** Returns the metric in which a point joins its nearest centre. */
  public Metric metric() {
    return metric;
  }

  /** Returns the starting centres, if they were given. */
  public Optional<Points> start() {
    return Optional.ofNullable(start);
  }
}
